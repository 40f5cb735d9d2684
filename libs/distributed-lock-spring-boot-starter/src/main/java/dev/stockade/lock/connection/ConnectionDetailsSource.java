package dev.stockade.lock.connection;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;

/** Follows Boot's connection details, so that the lock goes wherever Spring Data Redis goes. */
@ConditionalOnClass(DataRedisConnectionDetails.class)
record ConnectionDetailsSource(ObjectProvider<DataRedisConnectionDetails> provider) {

    /** Null if the application has no connection details. */
    @Nullable
    BaseConfig<?> addServers(Config config, RedisSettings settings) {
        DataRedisConnectionDetails details = provider.getIfAvailable();
        if (details == null) {
            return null;
        }
        var target = new RedisTarget(
                config, details.getUsername(), details.getPassword(), settings.orTlsOfUrl(details.getSslBundle()));
        var sentinel = details.getSentinel();
        var cluster = details.getCluster();
        var masterReplica = details.getMasterReplica();
        if (sentinel != null) {
            var named = new RedisSettings.Sentinel(
                    sentinel.getMaster(), nodes(sentinel.getNodes()), sentinel.getUsername(), sentinel.getPassword());
            return target.sentinel(named, sentinel.getDatabase());
        }
        if (cluster != null) {
            return target.cluster(nodes(cluster.getNodes()));
        }
        if (masterReplica != null) {
            return target.masterReplica(nodes(masterReplica.getNodes()), masterReplica.getDatabase());
        }
        var single = Objects.requireNonNull(details.getStandalone(), "The Redis connection details name no server");
        return target.single(single.getHost(), single.getPort(), single.getDatabase());
    }

    private static List<String> nodes(List<DataRedisConnectionDetails.Node> nodes) {
        return nodes.stream()
                .map(node -> RedisTarget.node(node.host(), node.port()))
                .toList();
    }
}
