package dev.stockade.launcher.store;

import dev.stockade.launcher.process.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts a master, its replicas and the sentinels that watch them. */
record SentinelSetup(Redis redis) {

    static final String MASTER_NAME = "stockade";

    void start() throws IOException {
        RedisNode master = lastMaster();
        redis.launch(master, redis.storage());
        for (RedisNode node : redis.nodes()) {
            if (!node.equals(master)) {
                redis.launch(node, redis.storage() + "replicaof %s %d\n".formatted(Ports.LOOPBACK, master.port()));
                node.awaitReply("copy its master", "master_link_status:up", "INFO", "replication");
            }
        }
        // Sentinels come last: they ask the master for its replicas at once, and then only every ten seconds.
        for (RedisNode sentinel : redis.sentinels()) {
            redis.launch(sentinel, """
                    sentinel monitor %1$s %2$s %3$d 2
                    sentinel auth-pass %1$s %4$s
                    sentinel down-after-milliseconds %1$s 1000
                    sentinel failover-timeout %1$s 3000
                    """.formatted(MASTER_NAME, Ports.LOOPBACK, master.port(), redis.password()));
        }
        String everyone = "slaves=%d,sentinels=%d"
                .formatted(redis.nodes().size() - 1, redis.sentinels().size());
        redis.sentinels().forEach(sentinel -> sentinel.awaitReply("find the others", everyone, "INFO", "sentinel"));
    }

    /** The node that was master when the shop last ran has the newest data. */
    private RedisNode lastMaster() throws IOException {
        for (RedisNode node : redis.nodes()) {
            Path config = node.file(Redis.CONFIG);
            if (Files.exists(config) && !Files.readString(config).contains("\nreplicaof ")) {
                return node;
            }
        }
        return redis.nodes().get(0);
    }
}
