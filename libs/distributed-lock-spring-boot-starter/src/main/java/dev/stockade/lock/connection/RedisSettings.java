package dev.stockade.lock.connection;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;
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

    BaseConfig<?> addServers(Config config, @Nullable SslBundles bundles) {
        SslBundle bundle = orTlsOfUrl(sslBundle(bundles));
        if (url == null || url.isBlank()) {
            return addServers(new RedisTarget(config, username, password, bundle), host, port, database);
        }
        URI uri = parse(url.strip());
        String path = uri.getPath();
        String login = Objects.requireNonNullElse(uri.getUserInfo(), "");
        int colon = login.indexOf(':');
        return addServers(
                new RedisTarget(config, login.substring(0, Math.max(colon, 0)), login.substring(colon + 1), bundle),
                uri.getHost(),
                uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort(),
                path.length() > 1 ? Integer.parseInt(path.substring(1)) : 0);
    }

    private BaseConfig<?> addServers(RedisTarget target, String singleHost, int singlePort, int index) {
        if (sentinel != null) {
            return target.sentinel(sentinel, index);
        }
        if (cluster != null) {
            return target.cluster(cluster.nodes());
        }
        return masterreplica != null
                ? target.masterReplica(masterreplica.nodes(), index)
                : target.single(singleHost, singlePort, index);
    }

    /** A rediss:// URL asks for TLS without naming a bundle. */
    @Nullable
    SslBundle orTlsOfUrl(@Nullable SslBundle bundle) {
        return bundle == null && url != null && url.strip().startsWith("rediss:") ? SslBundle.systemDefault() : bundle;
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
}
