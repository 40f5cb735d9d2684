package dev.stockade.system.recipes;

import static org.awaitility.Awaitility.await;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.process.Ports;
import dev.stockade.launcher.store.RedisClient;
import dev.stockade.system.RunningShop;
import java.time.Duration;
import java.util.List;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;
import org.redisson.config.ReadMode;

/** The shop's Redis Cluster. The recipes use it too, so that both sides meet the very same faults. */
record ShopRedis(RunningShop shop) {

    /** Redisson's default is 30 s, which would only make the wait longer. */
    private static final Duration WATCHDOG_LEASE = Duration.ofSeconds(3);

    static RedissonClient connect(String address, String password, ReadMode reads) {
        Config config = new Config()
                .setCodec(StringCodec.INSTANCE)
                .setPassword(password)
                .setNettyThreads(2)
                .setCheckLockSyncedSlaves(false)
                .setLockWatchdogTimeout(WATCHDOG_LEASE.toMillis());
        config.useClusterServers()
                .addNodeAddress(address)
                .setReadMode(reads)
                .setScanInterval(200)
                .setMasterConnectionMinimumIdleSize(1)
                .setSlaveConnectionMinimumIdleSize(1);
        return Redisson.create(config);
    }

    RedissonClient connect(ReadMode reads) {
        return connect(address(), password(), reads);
    }

    String address() {
        return "redis://" + Ports.LOOPBACK + ":" + firstNode().port();
    }

    String password() {
        return firstNode().password();
    }

    /** The masters' keys that match. */
    List<String> keys(String pattern) {
        return nodes("master").stream()
                .flatMap(master -> master.call("KEYS", pattern).lines())
                .toList();
    }

    /** Lets the replicas catch up, and then keeps every later write from them until the lag is closed. */
    Lag makeReplicasLag() {
        for (RedisClient master : nodes("master")) {
            await().until(() -> master.call("ROLE").lines().count() == 5);
            // The master's offset, and then its replica's address, port and offset.
            long written = Long.parseLong(master.call("ROLE").lines().toList().get(1));
            await().until(() ->
                    Long.parseLong(master.call("ROLE").lines().toList().get(4)) >= written);
        }
        Lag lag = new Lag(nodes("slave"), password());
        lag.replicas().forEach(replica -> replica.call("CONFIG", "SET", "masterauth", "cut-off"));
        nodes("master").forEach(master -> master.call("CLIENT", "KILL", "TYPE", "replica"));
        return lag;
    }

    record Lag(List<RedisClient> replicas, String password) implements AutoCloseable {

        /** Promotes each replica as it is. Its old master then copies it, and the writes in between are gone. */
        void failOver() {
            for (RedisClient replica : replicas) {
                replica.call("CLUSTER", "FAILOVER", "TAKEOVER");
                await().until(() -> replica.call("INFO", "replication").contains("state=online"));
            }
        }

        @Override
        public void close() {
            replicas.forEach(replica -> replica.call("CONFIG", "SET", "masterauth", password));
        }
    }

    private List<RedisClient> nodes(String role) {
        return shop.processes("redis").stream()
                .map(shop::redis)
                .filter(node -> node.call("ROLE").startsWith(role))
                .toList();
    }

    private Member firstNode() {
        return shop.processes("redis").get(0);
    }
}
