package dev.stockade.lock.connection;

import java.time.Duration;
import java.util.Optional;
import org.redisson.api.RedissonClient;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/**
 * Provides a {@link RedissonClient} unless the application has its own. It stands beside Spring Data Redis's connection
 * factory, and does not replace it.
 */
@AutoConfiguration(afterName = {"org.redisson.spring.starter.RedissonAutoConfigurationV4"})
@ConditionalOnMissingBean(RedissonClient.class)
public final class RedissonClientAutoConfiguration {

    /** How long to wait for one reply from Redis: {@code spring.data.redis.timeout}, or two seconds. */
    public static Duration timeout(Environment environment) {
        return settings(environment).timeout();
    }

    @Bean
    @Lazy(false)
    Connector redissonConnector(
            Environment environment, ObjectProvider<SslBundles> sslBundles, ObjectProvider<DetailsSource> details) {
        RedisSettings settings = settings(environment);
        RedisTarget target = Optional.ofNullable(details.getIfAvailable())
                .flatMap(source -> source.target(settings))
                .orElseGet(() -> settings.target(sslBundles.getIfAvailable()));
        Connector connector = new Connector(RedissonConfigs.of(target, settings));
        connector.start();
        return connector;
    }

    /** The connector shuts the client down. */
    @Bean(destroyMethod = "")
    RedissonClient redissonClient(Connector connector) {
        return DeferredClient.of(connector);
    }

    private static RedisSettings settings(Environment environment) {
        return Binder.get(environment).bindOrCreate("spring.data.redis", RedisSettings.class);
    }

    /** Keeps Boot's Redis module optional. */
    interface DetailsSource {
        Optional<RedisTarget> target(RedisSettings settings);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(DataRedisConnectionDetails.class)
    static class WithConnectionDetails {

        @Bean
        DetailsSource redissonDetailsSource(ObjectProvider<DataRedisConnectionDetails> details) {
            return settings -> Optional.ofNullable(details.getIfAvailable())
                    .map(found -> ConnectionDetailsTargets.of(found, settings));
        }
    }
}
