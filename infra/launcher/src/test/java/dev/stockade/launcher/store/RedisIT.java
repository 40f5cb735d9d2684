package dev.stockade.launcher.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisIT {

    /** Hashes to slot 3300, which the first master of a new cluster serves. */
    private static final String KEY = "b";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"SENTINEL, true", "CLUSTER, false"})
    void aReplicaTakesOverAndItsWritesOutliveTheRun(RedisTopology topology, boolean tls) throws IOException {
        Path home = folder.resolve("redis-sentinel");
        int successor;
        try (var redis = new Redis(home, home, topology, "secret", tls)) {
            redis.start();
            var before = redis.masters();
            before.get(0).kill();

            await().atMost(Duration.ofMinutes(1)).until(() -> !before.containsAll(redis.masters()));
            RedisNode promoted = redis.masters().stream()
                    .filter(node -> !before.contains(node))
                    .findFirst()
                    .orElseThrow();
            promoted.awaitReply("take a write", "OK", "SET", KEY, "after the failover");
            successor = redis.nodes().indexOf(promoted);
            before.get(0).start();
            before.get(0).awaitReply("rejoin", "master_link_status:up", "INFO", "replication");
        }

        try (var redis = new Redis(home, home, topology, "secret", tls)) {
            redis.start();
            assertThat(redis.nodes().get(successor).call("GET", KEY)).isEqualTo("after the failover");
        }
    }
}
