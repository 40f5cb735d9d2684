package dev.stockade.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.stockade.stores.TestRedis;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AnnotationTest {

    private static App app;
    private static Guarded guarded;

    record Id(int number) {}

    interface Declared {
        @DistributedLock(name = "${lock.name}", keys = "#p0", waitFor = "${lock.wait}")
        void declared(String key, Runnable work);
    }

    @Retention(RetentionPolicy.RUNTIME)
    @DistributedLock(name = "composed")
    @interface Composed {}

    static class Guarded implements Declared {

        @DistributedLock(name = "any", keys = "#keys", waitFor = "50ms")
        void any(Object keys, Runnable work) {
            work.run();
        }

        @DistributedLock(name = "any", keys = "'user:' + #id")
        void joined(String id, Runnable work) {
            work.run();
        }

        @DistributedLock(name = "any", keys = "#ids.?[#this.number() > 1].![number()]")
        void projected(List<Id> ids, Runnable work) {
            work.run();
        }

        @DistributedLock(name = "whole", waitFor = "0s")
        void whole(Runnable work) {
            work.run();
        }

        @DistributedLock(name = "shared", keys = "'k'", mode = LockMode.READ, fair = true)
        void read(Runnable work) {
            work.run();
        }

        @DistributedLock(name = "checked")
        void fails() throws IOException {
            throw new IOException("the method's own");
        }

        @DistributedLock(name = "later", keys = "#key", waitFor = "0s")
        CompletableFuture<String> later(String key, CompletableFuture<String> work) {
            return work;
        }

        @DistributedLock(name = "measured", keys = "#key", waitFor = "0s")
        void measured(String key, Runnable work) {
            work.run();
        }

        @DistributedLock(name = "unused")
        void unused() {}

        @Composed
        void composed(Runnable work) {
            work.run();
        }

        @Override
        public void declared(String key, Runnable work) {
            work.run();
        }
    }

    @BeforeAll
    static void start() {
        var settings = App.with(TestRedis.shared().springProperties(), "lock.name", "set", "lock.wait", "1s");
        app = App.start(settings, Guarded.class);
        guarded = app.bean(Guarded.class);
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    private static void mustNotRun() {
        throw new AssertionError("The method ran");
    }

    private static Runnable expectHeld(String name, String... keys) {
        return () -> assertThat(keys).noneMatch(key -> app.isFree(name, key));
    }

    @Test
    void holdsItsKeyOnlyWhileTheMethodRuns() {
        guarded.any("a", () -> {
            assertThat(app.isFree("any", "a")).isFalse();
            assertThat(app.isFree("any", "b")).isTrue();
            assertThat(app.isFree("other", "a")).isTrue();
            assertThat(HeldLock.current().isHeld()).isTrue();
        });

        assertThat(app.redisKeys("any")).isEmpty();
        assertThatThrownBy(HeldLock::current).hasMessageContaining("holds no distributed lock");
    }

    @Test
    void takesKeysFromCollectionsArraysAndIds() {
        guarded.any(List.of("b", "a", "b"), expectHeld("any", "a", "b"));
        guarded.any(new long[] {7, 8}, expectHeld("any", "7", "8"));
        guarded.any(new Id(3), expectHeld("any", "Id[number=3]"));
        guarded.joined("7", expectHeld("any", "user:7"));
        guarded.projected(List.of(new Id(2), new Id(3)), expectHeld("any", "2", "3"));
    }

    @Test
    void findsAnnotationsOnInterfacesAndOtherAnnotations() {
        guarded.declared("k", expectHeld("set", "k"));
        guarded.composed(expectHeld("composed", ""));
    }

    @Test
    void withoutKeysAllCallsShareOneLock() {
        guarded.whole(() -> assertThat(Threads.join(
                        Threads.start(() -> catchThrowable(() -> guarded.whole(AnnotationTest::mustNotRun)))))
                .isInstanceOf(LockTimeoutException.class));
    }

    @Test
    void passesItsModeOn() {
        guarded.read(() -> {
            assertThat(app.isFree(LockRequest.of("shared", "k").withMode(LockMode.READ)))
                    .isTrue();
            assertThat(app.isFree("shared", "k")).isFalse();
        });
    }

    static Stream<Arguments> notKeys() {
        return Stream.of(
                Arguments.of(null, "a key is null"),
                Arguments.of(Arrays.asList("a", null), "a key is null"),
                Arguments.of("", "a key is empty"),
                Arguments.of(List.of(), "no keys"),
                Arguments.of(new Object(), "java.lang.Object is not a key"),
                Arguments.of(new byte[] {1}, "byte[] is not a key"),
                Arguments.of(Optional.empty(), "Optional is not a key"),
                Arguments.of(List.of(List.of("a")), "is not a key"),
                Arguments.of("x".repeat(1025), "more than 1024 characters"),
                Arguments.of(IntStream.range(0, 1025).toArray(), "the most is 1024"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("notKeys")
    void refusesWhatIsNotAKey(Object keys, String reason) {
        assertThatThrownBy(() -> guarded.any(keys, AnnotationTest::mustNotRun))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("Guarded.any", reason);
    }

    @Test
    void neverJoinsANullIntoAKey() {
        assertThatThrownBy(() -> guarded.joined(null, AnnotationTest::mustNotRun))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("Guarded.joined", "a part of a key is null");
    }

    @Test
    void releasesAndPassesOnTheMethodsException() {
        assertThatThrownBy(guarded::fails).isInstanceOf(IOException.class).hasMessage("the method's own");
        assertThat(app.isFree("checked", "")).isTrue();
    }

    @Test
    void holdsUntilTheReturnedFutureCompletes() {
        var work = new CompletableFuture<String>();
        var result = guarded.later("completes", work);

        assertThat(app.isFree("later", "completes")).isFalse();
        work.complete("done");

        assertThat(Threads.join(result)).isEqualTo("done");
        assertThat(app.isFree("later", "completes")).isTrue();
    }

    @Test
    void releasesWhenTheReturnedFutureFails() {
        var failure = new ArithmeticException();

        assertThatThrownBy(() -> Threads.join(guarded.later("fails", CompletableFuture.failedFuture(failure))))
                .isSameAs(failure);
        assertThat(app.isFree("later", "fails")).isTrue();
    }

    @Test
    void theCallingThreadCannotReenterWhatItsFutureHolds() {
        var work = new CompletableFuture<String>();
        var first = guarded.later("twice", work);

        var second = guarded.later("twice", CompletableFuture.completedFuture("overlapped"));

        assertThatThrownBy(() -> Threads.join(second)).isInstanceOf(LockTimeoutException.class);
        work.complete("done");
        Threads.join(first);
    }

    @Test
    void norCanItWhileItHoldsTheKeyItself() {
        try (HeldLock unused = app.acquire(LockRequest.of("later", "outer"))) {
            var work = new CompletableFuture<String>();
            var first = guarded.later("outer", work);

            assertThat(guarded.later("outer", work)).isCompletedExceptionally();

            work.complete("done");
            Threads.join(first);
            assertThat(Threads.join(guarded.later("outer", work))).isEqualTo("done");
        }
    }

    @Test
    void cancellingTheFutureDoesNotFreeWorkThatStillRuns() {
        var work = new CompletableFuture<String>();

        guarded.later("cancelled", work).cancel(true);

        assertThat(work).isNotDone();
        assertThat(app.isFree("later", "cancelled")).isFalse();
        work.complete("done");
        await().until(() -> app.isFree("later", "cancelled"));
    }

    @Test
    void metricsExistAtZeroBeforeTheFirstCall() {
        assertThat(app.scrape())
                .contains(
                        "distributed_lock_wait_seconds_bucket{name=\"unused\",outcome=\"acquired\",le=\"0.001\"} 0",
                        "distributed_lock_wait_seconds_count{name=\"unused\",outcome=\"timeout\"} 0",
                        "distributed_lock_wait_seconds_count{name=\"unused\",outcome=\"unavailable\"} 0",
                        "distributed_lock_wait_seconds_count{name=\"unused\",outcome=\"interrupted\"} 0",
                        "distributed_lock_held_seconds_bucket{name=\"unused\",le=\"0.5\"} 0",
                        "distributed_lock_lost_total{name=\"unused\"} 0");
    }

    @Test
    void metricsCountEachOutcomeAndALossIsNoError() {
        guarded.measured("k", () -> {
            assertThat(app.isFree("measured", "k")).isFalse();
            app.makeRedisForget("measured", "k");
        });
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> guarded.measured("k", AnnotationTest::mustNotRun))
                .isInstanceOf(LockInterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();

        assertThat(app.scrape())
                .contains(
                        "distributed_lock_wait_seconds_count{name=\"measured\",outcome=\"acquired\"} 1",
                        "distributed_lock_wait_seconds_count{name=\"measured\",outcome=\"timeout\"} 1",
                        "distributed_lock_wait_seconds_count{name=\"measured\",outcome=\"interrupted\"} 1",
                        "distributed_lock_held_seconds_count{name=\"measured\"} 1",
                        "distributed_lock_lost_total{name=\"measured\"} 1");
    }
}
