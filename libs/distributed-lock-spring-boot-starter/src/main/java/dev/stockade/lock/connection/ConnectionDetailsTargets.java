package dev.stockade.lock.connection;

import dev.stockade.lock.connection.RedisTarget.Login;
import dev.stockade.lock.connection.RedisTarget.Topology;
import java.util.List;
import java.util.Objects;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;

/** Follows Boot's connection details, so that the lock goes wherever Spring Data Redis goes. */
final class ConnectionDetailsTargets {

    private ConnectionDetailsTargets() {}

    static RedisTarget of(DataRedisConnectionDetails details, RedisSettings settings) {
        var sentinel = details.getSentinel();
        var cluster = details.getCluster();
        var masterReplica = details.getMasterReplica();
        Topology topology;
        int database = 0;
        if (sentinel != null) {
            Login login = new Login(sentinel.getUsername(), sentinel.getPassword());
            topology = new RedisTarget.Sentinel(sentinel.getMaster(), nodes(sentinel.getNodes()), login);
            database = sentinel.getDatabase();
        } else if (cluster != null) {
            topology = new RedisTarget.Cluster(nodes(cluster.getNodes()));
        } else if (masterReplica != null) {
            topology = new RedisTarget.MasterReplica(nodes(masterReplica.getNodes()));
            database = masterReplica.getDatabase();
        } else {
            var single = Objects.requireNonNull(details.getStandalone(), "The Redis connection details name no server");
            topology = new RedisTarget.Single(RedisTarget.node(single.getHost(), single.getPort()));
            database = single.getDatabase();
        }
        Login login = new Login(details.getUsername(), details.getPassword());
        return new RedisTarget(topology, database, login, settings.orTlsOfUrl(details.getSslBundle()));
    }

    private static List<String> nodes(List<DataRedisConnectionDetails.Node> nodes) {
        return nodes.stream()
                .map(node -> RedisTarget.node(node.host(), node.port()))
                .toList();
    }
}
