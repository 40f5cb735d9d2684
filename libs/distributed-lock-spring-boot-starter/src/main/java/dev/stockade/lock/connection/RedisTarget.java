package dev.stockade.lock.connection;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.util.StringUtils;

/** Which Redis to reach, and as whom. A null SSL bundle means no TLS. */
record RedisTarget(
        Topology topology,
        int database,
        Login login,
        @Nullable SslBundle ssl) {

    /** Nodes are written host:port. */
    sealed interface Topology {}

    record Single(String node) implements Topology {}

    record Sentinel(String master, List<String> nodes, Login login) implements Topology {}

    record Cluster(List<String> nodes) implements Topology {}

    record MasterReplica(List<String> nodes) implements Topology {}

    /** An empty variable in the environment means the same as none. */
    record Login(@Nullable String username, @Nullable String password) {

        Login {
            username = StringUtils.hasLength(username) ? username : null;
            password = StringUtils.hasLength(password) ? password : null;
        }

        @Override
        public String toString() {
            return "Login[" + username + "]";
        }
    }

    static String node(String host, int port) {
        boolean bareIpv6 = host.contains(":") && !host.startsWith("[");
        return (bareIpv6 ? "[" + host + "]" : host) + ":" + port;
    }
}
