package dev.stockade.inventory.counter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.redisson.config.ReadMode;
import org.redisson.spring.starter.RedissonAutoConfigurationV4;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** The client is lazy and never used, so nothing here connects. */
class RedissonConfigurationTest {

    private final ApplicationContextRunner application = new ApplicationContextRunner()
            .withConfiguration(
                    AutoConfigurations.of(RedissonAutoConfigurationV4.class, DataRedisAutoConfiguration.class))
            .withUserConfiguration(RedissonConfiguration.class);

    private void withSettings(Consumer<Config> check, String... settings) {
        application
                .withPropertyValues(settings)
                .run(context ->
                        check.accept(context.getBean(RedissonClient.class).getConfig()));
    }

    @Test
    void sentinelGetsItsPasswordAndNeitherResendsNorReadsReplicas() {
        withSettings(
                config -> {
                    var servers = config.useSentinelServers();
                    assertThat(config.getPassword()).isNull();
                    assertThat(servers.getSentinelPassword()).isEqualTo("secret");
                    assertThat(servers.getRetryAttempts()).isZero();
                    assertThat(servers.getReadMode()).isEqualTo(ReadMode.MASTER);
                    assertThat(servers.getTimeout()).isEqualTo(500);
                },
                "spring.data.redis.timeout=500ms",
                "spring.data.redis.password=",
                "spring.data.redis.sentinel.master=shop",
                "spring.data.redis.sentinel.nodes=127.0.0.1:1",
                "spring.data.redis.sentinel.password=secret");
    }

    @Test
    void aRedissUrlMeansTls() {
        withSettings(
                config -> {
                    assertThat(config.useSingleServer().getAddress()).isEqualTo("rediss://127.0.0.1:1");
                    assertThat(config.useSingleServer().getDatabase()).isEqualTo(4);
                    assertThat(config.getPassword()).isEqualTo("secret");
                },
                "spring.data.redis.url=rediss://:secret@127.0.0.1:1/4");
    }

    @Test
    void aStaticListOfNodesStopsTheStart() {
        application
                .withPropertyValues("spring.data.redis.masterreplica.nodes=127.0.0.1:1")
                .run(context -> assertThat(context.getStartupFailure()).hasStackTraceContaining("is not supported"));
    }
}
