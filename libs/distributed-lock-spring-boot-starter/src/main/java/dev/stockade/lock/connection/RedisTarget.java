package dev.stockade.lock.connection;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.util.Assert;

/** Writes into Redisson's configuration which Redis to reach, and as whom. Nodes are written host:port. */
final class RedisTarget {

    private final Config config;
    private final String scheme;

    /** A null SSL bundle means no TLS. */
    RedisTarget(Config config, @Nullable String username, @Nullable String password, @Nullable SslBundle ssl) {
        this.config = config.setUsername(username).setPassword(password);
        this.scheme = ssl == null ? "redis://" : "rediss://";
        if (ssl != null) {
            config.setSslKeyManagerFactory(ssl.getManagers().getKeyManagerFactory())
                    .setSslTrustManagerFactory(ssl.getManagers().getTrustManagerFactory())
                    .setSslCiphers(ssl.getOptions().getCiphers())
                    .setSslProtocols(ssl.getOptions().getEnabledProtocols());
        }
    }

    BaseConfig<?> single(String host, int port, int database) {
        return config.useSingleServer()
                .setAddress(addresses(List.of(node(host, port)))[0])
                .setDatabase(database);
    }

    BaseConfig<?> sentinel(RedisSettings.Sentinel sentinel, int database) {
        Assert.hasText(sentinel.master(), "spring.data.redis.sentinel.master is missing");
        return config.useSentinelServers()
                .setMasterName(sentinel.master())
                .addSentinelAddress(addresses(sentinel.nodes()))
                .setSentinelUsername(sentinel.username())
                .setSentinelPassword(sentinel.password())
                .setDatabase(database);
    }

    BaseConfig<?> cluster(List<String> nodes) {
        return config.useClusterServers().addNodeAddress(addresses(nodes));
    }

    BaseConfig<?> masterReplica(List<String> nodes, int database) {
        return config.useReplicatedServers().addNodeAddress(addresses(nodes)).setDatabase(database);
    }

    static String node(String host, int port) {
        boolean bareIpv6 = host.contains(":") && !host.startsWith("[");
        return (bareIpv6 ? "[" + host + "]" : host) + ":" + port;
    }

    private String[] addresses(List<String> nodes) {
        Assert.notEmpty(nodes, "spring.data.redis names a topology, but none of its nodes");
        for (String node : nodes) {
            Assert.isTrue(
                    node.matches("[^/@\\s]+:\\d{1,5}"), () -> "A Redis node is host:port, but was '" + node + "'");
        }
        return nodes.stream().map(node -> scheme + node).toArray(String[]::new);
    }
}
