package dev.stockade.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.stores.TestRedis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LockingTest {

    private static App app;

    private final String name = UUID.randomUUID().toString();

    @BeforeAll
    static void start() {
        app = App.start(TestRedis.shared().springProperties());
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    @AfterEach
    void nothingStaysInRedis() {
        await().untilAsserted(() -> assertThat(app.redisKeys(name)).noneMatch(key -> key.contains("}:")));
    }

    private LockRequest write(String... keys) {
        return LockRequest.of(name, List.of(keys));
    }

    private LockRequest read(String... keys) {
        return write(keys).withMode(LockMode.READ);
    }

    @Test
    void takesAllKeysOrNone() {
        try (HeldLock b = app.holdElsewhere(write("b"))) {
            assertThatThrownBy(() -> app.acquire(write("c", "b", "a").withWaitFor(Duration.ofMillis(50))))
                    .isInstanceOf(LockTimeoutException.class)
                    .hasMessageContaining("(3 keys) was not free within 50 ms");

            assertThat(app.redisKeys(name)).containsExactly("lock:{" + name + "}:b");
            assertThat(app.waiters(name, "b")).isZero();
            assertThat(b.isHeld()).isTrue();
        }
    }

    @Test
    void keysAreOnlyText() {
        String[] keys = {"a b", "a,b", "{a}", "}", "a\r\nDEL x", "!fence", "ü😀", "null"};

        try (HeldLock all = app.acquire(write(keys))) {
            assertThat(keys).noneMatch(key -> app.isFree(name, key));
            assertThat(app.isFree(name, "a")).isTrue();
            assertThat(all.fencingToken()).isPositive();
        }
    }

    @Test
    void aThreadReentersAndAddsOnlyWhatItLacks() {
        try (HeldLock outer = app.acquire(write("a"))) {
            try (HeldLock inner = app.acquire(write("a", "b").withWaitFor(Duration.ZERO))) {
                app.acquire(read("a", "b").withWaitFor(Duration.ZERO)).close();
                assertThat(HeldLock.current()).isSameAs(inner);
                assertThat(app.isFree(name, "b")).isFalse();
            }
            assertThat(HeldLock.current()).isSameAs(outer);
            assertThat(app.isFree(name, "a")).isFalse();
            assertThat(app.isFree(name, "b")).isTrue();
        }
    }

    @Test
    void aThreadThatAddsAKeyDoesNotWaitForThoseWhoWaitForIt() {
        HeldLock a = app.acquire(write("a"));
        var waiter = app.queue(write("a", "b").withFair(true));

        try (a;
                HeldLock b = app.acquire(write("b").withWaitFor(Duration.ZERO))) {
            assertThat(b.isHeld()).isTrue();
        }

        Threads.join(waiter).close();
    }

    @Test
    void closingTwiceDoesNotReleaseAnOuterLock() {
        try (HeldLock outer = app.acquire(write("a"))) {
            HeldLock inner = app.acquire(write("a"));
            inner.close();
            inner.close();

            assertThat(outer.isHeld()).isTrue();
            assertThat(inner.isHeld()).isFalse();
        }
    }

    @Test
    void readersShareAndAWriterWaitsForAllOfThem() {
        HeldLock first = app.holdElsewhere(read("a"));
        HeldLock second = app.holdElsewhere(read("a"));

        first.close();
        assertThat(app.isFree(write("a"))).isFalse();
        second.close();

        try (HeldLock writer = app.holdElsewhere(write("a"))) {
            assertThat(app.isFree(read("a"))).isFalse();
            assertThat(writer.isHeld()).isTrue();
        }
    }

    @Test
    void newReadersDoNotStarveAWriter() {
        HeldLock reader = app.holdElsewhere(read("a"));
        var writer = app.queue(write("a"));

        await().until(() -> !app.isFree(read("a")));
        reader.close();

        Threads.join(writer).close();
    }

    @Test
    void narrowRequestsDoNotStarveAWideOne() {
        HeldLock a = app.holdElsewhere(write("a"));
        var wide = app.queue(write("a", "b"));

        await().until(() -> !app.isFree(write("b")));
        a.close();

        Threads.join(wide).close();
    }

    @Test
    void aReaderCannotUpgrade() {
        try (HeldLock reader = app.acquire(read("a"))) {
            assertThatThrownBy(() -> app.acquire(write("a"))).hasMessageContaining("cannot be upgraded");
            assertThat(reader.isHeld()).isTrue();
        }
    }

    @Test
    void fairWaitersAreServedInOrderOfArrival() {
        HeldLock holder = app.holdElsewhere(write("a"));
        List<Integer> served = new CopyOnWriteArrayList<>();
        var waiters = IntStream.range(0, 10)
                .mapToObj(i -> app.queue(write("a").withFair(true)).thenAccept(lock -> {
                    served.add(i);
                    lock.close();
                }))
                .toList();

        holder.close();
        waiters.forEach(Threads::join);

        assertThat(served).hasSize(10).isSorted();
    }

    @Test
    void anInterruptEndsTheWaitAndIsKept() {
        var waiting = new CompletableFuture<Thread>();
        try (HeldLock holder = app.holdElsewhere(write("a"))) {
            var stillInterrupted = Threads.start(() -> {
                waiting.complete(Thread.currentThread());
                assertThatThrownBy(() -> app.acquire(write("a"))).isInstanceOf(LockInterruptedException.class);
                return Thread.currentThread().isInterrupted();
            });
            await().until(() -> app.waiters(name, "a") == 1);

            waiting.join().interrupt();

            assertThat(Threads.join(stillInterrupted)).isTrue();
            await().until(() -> app.waiters(name, "a") == 0);
            assertThat(holder.isHeld()).isTrue();
        }
    }

    @Test
    void anInterruptedHolderStillReleases() {
        HeldLock lock = app.acquire(write("a"));

        Thread.currentThread().interrupt();
        lock.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(app.redisKeys(name)).isEmpty();
    }

    @Test
    void theWatchdogRenewsTheLeaseAndNoticesALoss() {
        try (HeldLock lock = app.acquire(write("a", "b"))) {
            String firstLease = app.claimsOn(name, "a");
            await().until(() -> !app.claimsOn(name, "a").equals(firstLease));
            assertThat(app.bucket(name, "a").remainTimeToLive()).isBetween(1L, 4000L);

            app.makeRedisForget(name, "b");
            await().until(() -> app.lost(name) == 1);

            assertThat(lock.isHeld()).isFalse();
            assertThatThrownBy(lock::fencingToken).isInstanceOf(LockLostException.class);
            assertThatThrownBy(() -> app.acquire(write("a"))).isInstanceOf(LockLostException.class);
        }
        assertThat(app.lost(name)).isOne();
    }

    @Test
    void aReplacedHolderGetsNoToken() {
        try (HeldLock replaced = app.acquire(write("a"))) {
            app.makeRedisForget(name, "a");

            assertThatThrownBy(replaced::fencingToken).isInstanceOf(LockLostException.class);
        }
    }

    @Test
    void aTokenStaysTheSameUntilAnInnerLockRaisesIt() {
        try (HeldLock outer = app.acquire(write("a"))) {
            long first = outer.fencingToken();
            assertThat(outer.fencingToken()).isEqualTo(first);

            try (HeldLock inner = app.acquire(write("a", "b"))) {
                assertThat(inner.fencingToken()).isGreaterThan(first).isEqualTo(outer.fencingToken());
            }
        }
    }

    @Test
    void aCrowdOnOneKeyIsServedOneAtATimeWithRisingTokens() {
        List<Long> tokens = new ArrayList<>();
        AtomicLong longestQueue = new AtomicLong();

        Threads.runAll(300, thread -> {
            try (HeldLock lock = app.acquire(write("hot"))) {
                tokens.add(lock.fencingToken());
                longestQueue.accumulateAndGet(app.waiters(name, "hot"), Math::max);
            }
        });

        assertThat(tokens).hasSize(300).isSorted().doesNotHaveDuplicates();
        assertThat(longestQueue).hasValueLessThanOrEqualTo(2);
    }

    @Test
    void overlappingReadersAndWritersNeverMeet() {
        Overlaps.run(app, name);
    }
}
