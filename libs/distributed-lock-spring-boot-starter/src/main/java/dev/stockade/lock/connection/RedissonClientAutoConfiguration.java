package dev.stockade.lock.connection;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/**
 * Provides a {@link RedissonClient} unless the application has one. The library cannot depend on Redisson's own starter
 * for this, because that would replace the application's Lettuce connection factory.
 */
@AutoConfiguration(afterName = {"org.redisson.spring.starter.RedissonAutoConfigurationV4"})
@ConditionalOnMissingBean(RedissonClient.class)
@Import(ConnectionDetailsSource.class)
public final class RedissonClientAutoConfiguration {

    /** How long to wait for one reply from Redis: {@code spring.data.redis.timeout}, or two seconds. */
    public static Duration timeout(Environment environment) {
        return settings(environment).timeout();
    }

    @Bean(destroyMethod = "shutdown")
    RedissonClient redissonClient(
            Environment environment, ObjectProvider<SslBundles> bundles, Optional<ConnectionDetailsSource> details) {
        RedisSettings settings = settings(environment);
        Config config = new Config();
        BaseConfig<?> servers = details.<BaseConfig<?>>map(source -> source.addServers(config, settings))
                .orElseGet(() -> settings.addServers(config, bundles.getIfAvailable()));
        Duration connectTimeout = Objects.requireNonNullElse(settings.connectTimeout(), settings.timeout());
        servers.setClientName(settings.clientName());
        servers.setTimeout(Math.toIntExact(settings.timeout().toMillis()));
        servers.setConnectTimeout(Math.toIntExact(connectTimeout.toMillis()));
        RedissonTuning.apply(config);
        return Redisson.create(config);
    }

    private static RedisSettings settings(Environment environment) {
        return Binder.get(environment).bindOrCreate("spring.data.redis", RedisSettings.class);
    }
}
