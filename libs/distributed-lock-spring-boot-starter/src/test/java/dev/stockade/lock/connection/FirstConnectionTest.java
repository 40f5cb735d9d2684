package dev.stockade.lock.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.launcher.store.Redis;
import dev.stockade.launcher.store.RedisNode;
import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.lock.App;
import dev.stockade.lock.LockRequest;
import dev.stockade.lock.LockUnavailableException;
import dev.stockade.stores.TestRedis;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An application that starts during an outage. */
class FirstConnectionTest {

    /** Enough keys to need every master of a Cluster. */
    private static final LockRequest LOCK = LockRequest.of(
            "first", IntStream.range(0, 256).mapToObj(i -> "sku-" + i).toList());

    private static App start(Redis redis) {
        return App.start(App.with(redis.springProperties(), "spring.data.redis.timeout", "1s"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SENTINEL", "CLUSTER"})
    void findsTheSuccessorOfAMasterThatWasDeadAtStartUp(RedisTopology topology) {
        try (Redis redis = TestRedis.start(topology)) {
            // A first start loads the classes, so that the second is over before the failover.
            start(redis).close();
            redis.masters().get(0).kill();

            try (App app = start(redis)) {
                app.awaitWorking(LOCK);
            }
        }
    }

    @Test
    void aHungRedisKeepsNoCallerWaitingAndLeavesNoConnectionsBehind() {
        try (Redis redis = TestRedis.start(RedisTopology.SINGLE)) {
            RedisNode node = redis.nodes().get(0);
            node.freeze();
            try (App app = start(redis)) {
                try {
                    assertThatThrownBy(() -> app.acquire(LOCK.withWaitFor(Duration.ZERO)))
                            .isInstanceOf(LockUnavailableException.class)
                            .hasStackTraceContaining("Not connected to Redis yet");
                } finally {
                    node.thaw();
                }
                app.awaitWorking(LOCK);
            }
            await().untilAsserted(() ->
                    assertThat(node.call("CLIENT", "LIST").lines()).hasSize(1));
        }
    }
}
