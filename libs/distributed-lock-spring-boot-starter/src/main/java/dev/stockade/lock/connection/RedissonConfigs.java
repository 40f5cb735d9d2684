package dev.stockade.lock.connection;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.redisson.config.BaseConfig;
import org.redisson.config.BaseMasterSlaveServersConfig;
import org.redisson.config.Config;
import org.redisson.config.ConstantDelay;
import org.redisson.config.EqualJitterDelay;
import org.redisson.config.ReadMode;
import org.redisson.config.SubscriptionMode;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.util.Assert;

/** Redisson's configuration for a client that fails fast, recovers fast and stays small. */
final class RedissonConfigs {

    private static final int THREADS = 2;

    /** Below ten, Redisson pipelines commands on a connection instead of lending it to one command at a time. */
    private static final int CONNECTIONS = 8;

    private static final int SUBSCRIPTION_CONNECTIONS = 4;
    private static final int TOPOLOGY_SCAN_MILLIS = 500;

    /** Finds a connection that died without being closed. */
    private static final int PING_MILLIS = 3000;

    private RedissonConfigs() {}

    static Config of(RedisTarget target, RedisSettings settings) {
        Config config = new Config()
                .setThreads(THREADS)
                .setNettyThreads(THREADS)
                .setLazyInitialization(true)
                .setTcpKeepAlive(true)
                .setUsername(target.login().username())
                .setPassword(target.login().password());
        SslBundle ssl = target.ssl();
        if (ssl != null) {
            config.setSslKeyManagerFactory(ssl.getManagers().getKeyManagerFactory())
                    .setSslTrustManagerFactory(ssl.getManagers().getTrustManagerFactory())
                    .setSslCiphers(ssl.getOptions().getCiphers())
                    .setSslProtocols(ssl.getOptions().getEnabledProtocols());
        }
        BaseConfig<?> servers = servers(config, target);
        servers.setClientName(settings.clientName());
        servers.setTimeout(millis(settings.timeout()));
        servers.setConnectTimeout(millis(Objects.requireNonNullElse(settings.connectTimeout(), settings.timeout())));
        servers.setPingConnectionInterval(Math.max(PING_MILLIS, millis(settings.timeout())));
        // A resend would multiply the timeout, and run twice a script that is not idempotent.
        servers.setRetryAttempts(0);
        servers.setRetryDelay(new ConstantDelay(Duration.ofMillis(100)));
        servers.setReconnectionDelay(new EqualJitterDelay(Duration.ofMillis(100), Duration.ofSeconds(1)));
        return config;
    }

    private static BaseConfig<?> servers(Config config, RedisTarget target) {
        if (target.topology() instanceof RedisTarget.Sentinel sentinel) {
            return mastersOnly(config.useSentinelServers())
                    .setMasterName(sentinel.master())
                    .addSentinelAddress(addresses(target, sentinel.nodes()))
                    .setSentinelUsername(sentinel.login().username())
                    .setSentinelPassword(sentinel.login().password())
                    .setDatabase(target.database())
                    .setScanInterval(TOPOLOGY_SCAN_MILLIS)
                    .setCheckSentinelsList(false);
        }
        if (target.topology() instanceof RedisTarget.Cluster cluster) {
            return mastersOnly(config.useClusterServers())
                    .addNodeAddress(addresses(target, cluster.nodes()))
                    .setScanInterval(TOPOLOGY_SCAN_MILLIS);
        }
        if (target.topology() instanceof RedisTarget.MasterReplica replicated) {
            return mastersOnly(config.useReplicatedServers())
                    .addNodeAddress(addresses(target, replicated.nodes()))
                    .setDatabase(target.database())
                    .setScanInterval(TOPOLOGY_SCAN_MILLIS);
        }
        String node = ((RedisTarget.Single) target.topology()).node();
        return config.useSingleServer()
                .setAddress(addresses(target, List.of(node))[0])
                .setDatabase(target.database())
                .setConnectionMinimumIdleSize(1)
                .setConnectionPoolSize(CONNECTIONS)
                .setSubscriptionConnectionPoolSize(SUBSCRIPTION_CONNECTIONS);
    }

    /** A replica's answer may be stale. */
    private static <T extends BaseMasterSlaveServersConfig<T>> T mastersOnly(T servers) {
        return servers.setReadMode(ReadMode.MASTER)
                .setSubscriptionMode(SubscriptionMode.MASTER)
                .setMasterConnectionMinimumIdleSize(1)
                .setMasterConnectionPoolSize(CONNECTIONS)
                .setSlaveConnectionMinimumIdleSize(0)
                .setSlaveConnectionPoolSize(CONNECTIONS)
                .setSubscriptionConnectionPoolSize(SUBSCRIPTION_CONNECTIONS);
    }

    private static String[] addresses(RedisTarget target, List<String> nodes) {
        Assert.notEmpty(nodes, "spring.data.redis names a topology, but none of its nodes");
        for (String node : nodes) {
            Assert.isTrue(
                    node.matches("[^/@\\s]+:\\d{1,5}"), () -> "A Redis node is host:port, but was '" + node + "'");
        }
        String scheme = target.ssl() == null ? "redis://" : "rediss://";
        return nodes.stream().map(node -> scheme + node).toArray(String[]::new);
    }

    private static int millis(Duration duration) {
        return Math.toIntExact(duration.toMillis());
    }
}
