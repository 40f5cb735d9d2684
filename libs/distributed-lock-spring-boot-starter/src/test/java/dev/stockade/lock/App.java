package dev.stockade.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.lock.connection.RedissonClientAutoConfiguration;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.redisson.api.RBucket;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.KeysScanOptions;
import org.redisson.client.codec.StringCodec;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.aop.AopAutoConfiguration;
import org.springframework.boot.autoconfigure.context.PropertyPlaceholderAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A Spring Boot application that uses the starter. */
public record App(ConfigurableApplicationContext context) implements AutoCloseable {

    /** Only what should happen is waited for, so this can be generous to a busy machine. */
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    @Configuration(proxyBeanMethods = false)
    @ImportAutoConfiguration({
        DistributedLockAutoConfiguration.class,
        RedissonClientAutoConfiguration.class,
        AopAutoConfiguration.class,
        PropertyPlaceholderAutoConfiguration.class,
        SslAutoConfiguration.class
    })
    static class Base {
        @Bean
        PrometheusMeterRegistry registry() {
            return new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        }
    }

    public static App start(Map<String, String> settings, Class<?>... beans) {
        Awaitility.setDefaultTimeout(PATIENCE);
        Awaitility.setDefaultPollInterval(Duration.ofMillis(10));
        return new App(new SpringApplicationBuilder(Base.class)
                .sources(beans)
                .properties(Map.of("spring.data.redis.timeout", "10s", "distributed-lock.wait-for", "30s"))
                .properties(new HashMap<String, Object>(settings))
                .bannerMode(Banner.Mode.OFF)
                .registerShutdownHook(false)
                .run());
    }

    public static Map<String, String> with(Map<String, String> settings, String... namesAndValues) {
        Map<String, String> all = new HashMap<>(settings);
        for (int i = 0; i < namesAndValues.length; i += 2) {
            all.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return all;
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public HeldLock acquire(LockRequest request) {
        return bean(DistributedLocks.class).acquire(request);
    }

    /** Whether another thread could take the lock right now. */
    public boolean isFree(LockRequest request) {
        return Threads.join(Threads.start(() -> {
            try {
                acquire(request.withWaitFor(Duration.ZERO)).close();
                return true;
            } catch (LockTimeoutException e) {
                return false;
            }
        }));
    }

    public boolean isFree(String name, String key) {
        return isFree(LockRequest.of(name, key));
    }

    /** Waits until the lock can be taken, through any outage. */
    public void awaitWorking(LockRequest request) {
        await().ignoreException(LockUnavailableException.class).until(() -> isFree(request));
    }

    /** Takes the lock as another thread, so that this one does not re-enter it. */
    public HeldLock holdElsewhere(LockRequest request) {
        return Threads.join(Threads.start(() -> acquire(request)));
    }

    /** Starts a thread that waits for the lock, and returns once Redis has queued it. */
    public CompletableFuture<HeldLock> queue(LockRequest request) {
        String key = request.keys().get(0);
        long before = waiters(request.name(), key);
        CompletableFuture<HeldLock> waiter = Threads.start(() -> acquire(request));
        await().until(() -> waiters(request.name(), key) > before);
        return waiter;
    }

    long waiters(String name, String key) {
        return Pattern.compile(",waits,").matcher(claimsOn(name, key)).results().count();
    }

    String claimsOn(String name, String key) {
        return Objects.requireNonNullElse(bucket(name, key).get(), "");
    }

    /** As a failover to a replica that never saw the lock does. */
    void makeRedisForget(String name, String key) {
        assertThat(bucket(name, key).delete()).isTrue();
    }

    List<String> redisKeys(String name) {
        var matching = KeysScanOptions.defaults().pattern("lock:{" + name + "[}/]*");
        return bean(RedissonClient.class).getKeys().getKeysStream(matching).toList();
    }

    double lost(String name) {
        return bean(PrometheusMeterRegistry.class)
                .counter("distributed.lock.lost", "name", name)
                .count();
    }

    String scrape() {
        return bean(PrometheusMeterRegistry.class).scrape();
    }

    RBucket<String> bucket(String name, String key) {
        RedissonClient redisson = bean(RedissonClient.class);
        var layout = new KeyLayout("lock:", redisson.getConfig().isClusterConfig());
        Object redisKey =
                layout.claims("", LockRequest.of(name, key)).get(0).redisKeys().get(1);
        return redisson.getBucket((String) redisKey, StringCodec.INSTANCE);
    }

    @Override
    public void close() {
        context.close();
    }
}
