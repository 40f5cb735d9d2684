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
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** On a real Cluster, over TLS. */
class ClusterTest {

    private static final List<String> KEYS =
            IntStream.range(0, 256).mapToObj(i -> "sku-" + i).toList();

    private static Redis redis;
    private static App app;

    @BeforeAll
    static void start() {
        redis = TestRedis.startWithTls(RedisTopology.CLUSTER);
        app = App.start(App.with(redis.springProperties(), "spring.data.redis.timeout", "3s"));
        app.awaitWorking(LockRequest.of("warm-up", KEYS));
    }

    @AfterAll
    static void stop() {
        app.close();
        redis.close();
    }

    private static List<String> lockKeys(RedisNode node, String name) {
        return node.call("KEYS", "lock:{" + name + "/*}:*").lines().toList();
    }

    private static List<String> lockKeys(String name) {
        return redis.masters().stream()
                .flatMap(node -> lockKeys(node, name).stream())
                .toList();
    }

    @Test
    void aWideLockIsSpreadOverEveryMaster() {
        try (HeldLock lock = app.acquire(LockRequest.of("stock", KEYS))) {
            assertThat(redis.masters())
                    .hasSize(3)
                    .allMatch(node -> !lockKeys(node, "stock").isEmpty());
            assertThat(lockKeys("stock")).hasSize(256);
            assertThat(lock.fencingToken()).isPositive();
        }
        assertThat(lockKeys("stock")).isEmpty();
    }

    @Test
    void oneBusyKeyLeavesNoneOfTheOthersTaken() {
        try (HeldLock one = app.holdElsewhere(LockRequest.of("none", "sku-7"))) {
            assertThatThrownBy(() -> app.acquire(LockRequest.of("none", KEYS).withWaitFor(Duration.ofMillis(50))))
                    .isInstanceOf(LockTimeoutException.class);

            assertThat(lockKeys("none")).singleElement().asString().endsWith(":sku-7");
            assertThat(one.isHeld()).isTrue();
        }
    }

    @Test
    void aWaiterKeepsAndRenewsOnlyTheSlotsBeforeTheBusyOne() {
        var claims = new KeyLayout("lock:", true).claims("", LockRequest.of("order", KEYS));
        Function<Integer, String> keyIn =
                shard -> claims.get(shard).redisKeys().get(1).toString().replaceAll(".*:", "");
        HeldLock middle = app.holdElsewhere(LockRequest.of("order", keyIn.apply(8)));

        var wide = Threads.start(() -> app.acquire(LockRequest.of("order", KEYS)));
        await().until(() -> app.waiters("order", keyIn.apply(8)) == 1);

        String firstLease = app.claimsOn("order", keyIn.apply(0));
        assertThat(firstLease).contains("holds");
        assertThat(app.isFree("order", keyIn.apply(15))).isTrue();
        await().until(() -> !app.claimsOn("order", keyIn.apply(0)).equals(firstLease));
        middle.close();
        try (HeldLock lock = Threads.join(wide)) {
            assertThat(lock.isHeld()).isTrue();
        }
    }

    @Test
    void overlappingRequestsNeitherMeetNorDeadlock() {
        Overlaps.run(app, "overlap");

        assertThat(lockKeys("overlap")).isEmpty();
    }

    @Test
    void recoversWhenAMasterDies() {
        LockRequest wide = LockRequest.of("failover", KEYS);
        RedisNode master =
                await().until(ClusterTest::subscribedNode, Optional::isPresent).orElseThrow();

        master.kill();

        assertThatThrownBy(() -> app.acquire(wide)).isInstanceOf(LockUnavailableException.class);
        await().until(() -> redis.masters().size() == 3);
        app.awaitWorking(wide);
        await().until(ClusterTest::subscribedNode, Optional::isPresent);
    }

    private static Optional<RedisNode> subscribedNode() {
        return redis.masters().stream()
                .filter(node -> node.call("PUBSUB", "CHANNELS").startsWith("lock:wake:"))
                .findAny();
    }
}
