package dev.stockade.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.launcher.store.Redis;
import dev.stockade.launcher.store.RedisNode;
import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.stores.TestRedis;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.redisson.Redisson;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisConnectionException;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

class OutageTest {

    /** Redisson's own four resends of a one-second timeout would take more than eight seconds. */
    private static final Duration NO_RETRIES = Duration.ofSeconds(5);

    private static final LockRequest LOCK = LockRequest.of("outage", "k").withWaitFor(Duration.ofMillis(200));

    private final Redis redis = TestRedis.start(RedisTopology.SINGLE);
    private final RedisNode node = redis.nodes().get(0);

    /** With this lease, a lock that is free again was released: it cannot have lapsed. */
    private final Map<String, String> settings =
            App.with(redis.springProperties(), "spring.data.redis.timeout", "1s", "distributed-lock.lease", "10m");

    static class OwnClient {
        @Bean(destroyMethod = "shutdown")
        RedissonClient ownClient(Environment settings) {
            Config config =
                    new Config().setNettyThreads(2).setPassword(settings.getProperty("spring.data.redis.password"));
            config.useSingleServer().setAddress("redis://127.0.0.1:" + settings.getProperty("spring.data.redis.port"));
            return Redisson.create(config);
        }
    }

    static class KeepsAScript {
        final RScript script;

        KeepsAScript(RedissonClient redisson) {
            script = redisson.getScript(StringCodec.INSTANCE);
        }

        String run() {
            return script.eval(RScript.Mode.READ_WRITE, "return ARGV[1]", RScript.ReturnType.VALUE, List.of(), "ran");
        }
    }

    @AfterEach
    void stop() {
        node.kill();
        redis.close();
    }

    private App start(Class<?>... beans) {
        App app = App.start(settings, beans);
        app.awaitWorking(LOCK);
        return app;
    }

    private static void promptly(Runnable work) {
        long start = System.nanoTime();
        work.run();
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(NO_RETRIES);
    }

    private static void assertUnavailable(App app) {
        promptly(() -> assertThatThrownBy(() -> app.acquire(LOCK)).isInstanceOf(LockUnavailableException.class));
    }

    private void awaitSubscription() {
        await().until(() -> node.call("PUBSUB", "CHANNELS").startsWith("lock:wake:"));
    }

    @Test
    void startsWhileRedisIsDownAndRecoversByItself() {
        node.kill();

        try (App app = App.start(settings, KeepsAScript.class)) {
            assertUnavailable(app);
            assertThatThrownBy(app.bean(KeepsAScript.class)::run).isInstanceOf(RedisConnectionException.class);

            node.start();

            app.awaitWorking(LOCK);
            assertThat(app.bean(KeepsAScript.class).run()).isEqualTo("ran");
            awaitSubscription();
        }
    }

    @Test
    void recoversFromARestartThatLostEverythingAndTokensStillRise() {
        long before;
        try (App app = start()) {
            awaitSubscription();
            HeldLock lock = app.holdElsewhere(LOCK);
            before = lock.fencingToken();
            node.call("FLUSHALL");
            node.kill();

            assertUnavailable(app);
            assertThat(lock.isHeld()).isFalse();
            promptly(lock::close);
            node.start();

            app.awaitWorking(LOCK);
            awaitSubscription();
        }
        try (App restarted = start();
                HeldLock lock = restarted.acquire(LOCK)) {
            assertThat(lock.fencingToken()).isGreaterThan(before);
        }
    }

    @ParameterizedTest(name = "with the application's own client: {0}")
    @ValueSource(booleans = {false, true})
    void anAcquireThatAHungRedisRunsLaterLeavesNoLock(boolean ownClient) {
        try (App app = ownClient ? start(OwnClient.class) : start()) {
            node.freeze();
            assertUnavailable(app);
            node.thaw();

            await().until(() -> node.call("KEYS", "*!abandoned:*").startsWith("lock:{outage}"));
            app.awaitWorking(LOCK);
            assertThat(app.scrape()).doesNotContain("_count{name=\"outage\",outcome=\"unavailable\"} 0");
        }
    }

    @Test
    void aCrowdLearnsOfAnOutageAndNotOfATimeout() {
        try (App app = start()) {
            node.freeze();

            Threads.runAll(20, thread -> assertUnavailable(app));

            node.thaw();
            app.awaitWorking(LOCK);
        }
    }

    @Test
    void aReleaseThatRedisMissedIsMadeUpFor() {
        try (App app = start()) {
            HeldLock lock = app.acquire(LOCK);
            node.kill();
            promptly(lock::close);

            node.start();

            app.awaitWorking(LOCK);
        }
    }

    @Test
    void whileRedisHangsNoCommitIsConfirmedAndAReleaseIsNoError() {
        try (App app = start()) {
            LockHandle lock = (LockHandle) app.acquire(LOCK);
            node.freeze();

            promptly(() -> assertThatThrownBy(lock::checkBeforeCommit).isInstanceOf(LockLostException.class));
            promptly(lock::close);

            node.thaw();
            app.awaitWorking(LOCK);
        }
    }

    @Test
    void aHolderThatCannotReachRedisGivesUpWhenItsLeaseEnds() {
        try (App app = App.start(App.with(settings, "distributed-lock.lease", "2s"))) {
            app.awaitWorking(LOCK);
            HeldLock lock = app.acquire(LOCK);

            node.kill();

            await().until(() -> app.lost("outage") == 1);
            lock.close();
        }
    }

    @Test
    void aFullRedisRefusesNewLocksButServesItsHolders() {
        try (App app = start()) {
            LockRequest other = LockRequest.of("outage", "other").withMode(LockMode.READ);
            HeldLock first = app.holdElsewhere(other);
            HeldLock second = app.holdElsewhere(other);
            node.call("CONFIG", "SET", "maxmemory", "1");

            assertUnavailable(app);
            first.close();
            assertThat(second.isHeld()).isTrue();
            second.close();
            assertThat(node.call("KEYS", "*")).isEmpty();

            node.call("CONFIG", "SET", "maxmemory", "0");
            app.awaitWorking(LOCK);
        }
    }

    @Test
    void manyKeysCostOneScriptToTakeAndOneToRelease() {
        var wide = LockRequest.of(
                "wide", IntStream.range(0, 256).mapToObj(i -> "sku-" + i).toList());
        try (App app = App.start(App.with(settings, "spring.data.redis.timeout", "10s"))) {
            app.acquire(wide).close();
            node.call("CONFIG", "RESETSTAT");

            app.acquire(wide).close();

            assertThat(node.call("INFO", "commandstats")).contains("cmdstat_evalsha:calls=2,");
            assertThat(node.call("KEYS", "*")).isEmpty();
        }
    }
}
