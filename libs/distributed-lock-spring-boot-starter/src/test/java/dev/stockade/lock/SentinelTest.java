package dev.stockade.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.launcher.store.Redis;
import dev.stockade.launcher.store.RedisNode;
import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.stores.TestRedis;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SentinelTest {

    private static final LockRequest COPIED = LockRequest.of("shared", "copied");
    private static final LockRequest FORGOTTEN = LockRequest.of("shared", "forgotten");

    @Test
    void aFailoverKeepsTheLocksItCopiedAndTellsTheOtherHoldersTheyLost() throws IOException {
        try (Redis redis = TestRedis.start(RedisTopology.SENTINEL)) {
            var settings = App.with(
                    redis.springProperties(), "spring.data.redis.timeout", "2s", "distributed-lock.lease", "10m");
            RedisNode master = redis.masters().get(0);
            List<RedisNode> replicas =
                    redis.nodes().stream().filter(node -> !node.equals(master)).toList();
            try (Contender other = new Contender(settings);
                    App app = App.start(settings)) {
                other.take("copied");
                for (RedisNode replica : replicas) {
                    await().until(() ->
                            replica.call("EXISTS", "lock:{shared}:copied").equals("1"));
                    replica.call("CONFIG", "SET", "masterauth", "cut-off");
                }
                master.call("CLIENT", "KILL", "TYPE", "replica");
                long staleToken = other.take("forgotten");
                assertThat(app.isFree(FORGOTTEN)).isFalse();

                master.kill();
                replicas.forEach(replica -> replica.call("CONFIG", "SET", "masterauth", redis.password()));

                // This one is first told of the master that has just died.
                try (App latecomer = App.start(settings)) {
                    latecomer.awaitWorking(FORGOTTEN);
                }
                app.awaitWorking(FORGOTTEN);
                assertThat(app.isFree(COPIED)).isFalse();
                await().until(() -> other.ask("holds copied").equals("true"));

                try (HeldLock successor = app.acquire(FORGOTTEN)) {
                    assertThat(successor.fencingToken()).isGreaterThan(staleToken);
                    assertThat(other.ask("holds forgotten")).isEqualTo("false");
                    assertThat(other.ask("release forgotten")).isEqualTo("lost 1");
                    assertThat(successor.isHeld()).isTrue();
                }
                assertThat(other.ask("release copied")).isEqualTo("lost 1");
                assertThat(app.isFree(COPIED)).isTrue();
                await().until(() -> redis.masters()
                                .get(0)
                                .call("PUBSUB", "CHANNELS", "lock:*")
                                .lines()
                                .count()
                        == 2);
            }
        }
    }
}
