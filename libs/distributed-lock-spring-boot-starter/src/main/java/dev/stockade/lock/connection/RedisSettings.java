package dev.stockade.lock.connection;

import dev.stockade.lock.connection.RedisTarget.Login;
import dev.stockade.lock.connection.RedisTarget.Topology;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.util.Assert;

/** {@code spring.data.redis.*} with Boot's meaning, bound here because Boot's own class brings Lettuce with it. */
record RedisSettings(
        @Nullable String url,
        @DefaultValue("localhost") String host,
        @DefaultValue("6379") int port,
        @DefaultValue("0") int database,
        @Nullable String username,
        @Nullable String password,
        @DefaultValue("2s") Duration timeout,
        @Nullable Duration connectTimeout,
        @Nullable String clientName,
        @DefaultValue Ssl ssl,
        @Nullable Sentinel sentinel,
        @Nullable Nodes cluster,
        @Nullable Nodes masterreplica) {

    private static final int DEFAULT_PORT = 6379;

    record Ssl(@Nullable Boolean enabled, @Nullable String bundle) {}

    record Sentinel(
            @Nullable String master,
            @DefaultValue List<String> nodes,
            @Nullable String username,
            @Nullable String password) {}

    record Nodes(@DefaultValue List<String> nodes) {}

    RedisSettings {
        Assert.isTrue(timeout.toMillis() > 0, "spring.data.redis.timeout must be at least 1ms");
    }

    RedisTarget target(@Nullable SslBundles bundles) {
        SslBundle bundle = sslBundle(bundles);
        if (url == null || url.isBlank()) {
            return new RedisTarget(topology(host, port), database, new Login(username, password), bundle);
        }
        URI uri = parse(url.strip());
        String path = uri.getPath();
        return new RedisTarget(
                topology(uri.getHost(), uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort()),
                path.length() > 1 ? Integer.parseInt(path.substring(1)) : 0,
                login(uri.getUserInfo()),
                orTlsOfUrl(bundle));
    }

    /** A rediss:// URL asks for TLS without naming a bundle. */
    @Nullable
    SslBundle orTlsOfUrl(@Nullable SslBundle bundle) {
        return bundle == null && url != null && url.strip().startsWith("rediss:") ? SslBundle.systemDefault() : bundle;
    }

    private Topology topology(String singleHost, int singlePort) {
        if (sentinel != null) {
            String master = Objects.requireNonNullElse(sentinel.master(), "");
            Assert.hasText(master, "spring.data.redis.sentinel.master is missing");
            return new RedisTarget.Sentinel(
                    master, sentinel.nodes(), new Login(sentinel.username(), sentinel.password()));
        }
        if (cluster != null) {
            return new RedisTarget.Cluster(cluster.nodes());
        }
        if (masterreplica != null) {
            return new RedisTarget.MasterReplica(masterreplica.nodes());
        }
        return new RedisTarget.Single(RedisTarget.node(singleHost, singlePort));
    }

    private @Nullable SslBundle sslBundle(@Nullable SslBundles bundles) {
        String name = Objects.requireNonNullElse(ssl.bundle(), "");
        if (!Objects.requireNonNullElse(ssl.enabled(), !name.isEmpty())) {
            return null;
        }
        return name.isEmpty()
                ? SslBundle.systemDefault()
                : Objects.requireNonNull(bundles, "spring.data.redis.ssl.bundle is set, but there are no SSL bundles")
                        .getBundle(name);
    }

    /** Neither the URL nor the parser's message is repeated, as both hold the password. */
    private static URI parse(String url) {
        String expected = "spring.data.redis.url must look like redis[s]://[[user]:password@]host[:port][/database]";
        try {
            URI uri = new URI(url);
            Assert.isTrue(url.matches("rediss?://[^/]+(/\\d{0,9})?(\\?.*)?") && uri.getHost() != null, expected);
            return uri;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(expected + ": " + e.getReason());
        }
    }

    private static Login login(@Nullable String userInfo) {
        int colon = userInfo == null ? -1 : userInfo.indexOf(':');
        return userInfo == null || colon < 0
                ? new Login(null, userInfo)
                : new Login(userInfo.substring(0, colon), userInfo.substring(colon + 1));
    }
}
