package dev.stockade.lock.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.launcher.store.Redis;
import dev.stockade.launcher.store.RedisNode;
import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.lock.App;
import dev.stockade.lock.HeldLock;
import dev.stockade.lock.LockRequest;
import dev.stockade.lock.LockUnavailableException;
import dev.stockade.stores.TestRedis;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

class ConnectionTest {

    private static final LockRequest LOCK = LockRequest.of("connection", "k");
    private static Redis redis;
    private static RedisNode node;

    @ImportAutoConfiguration(DataRedisAutoConfiguration.class)
    static class SpringDataRedis {}

    static class Details implements DataRedisConnectionDetails {
        @Override
        public String getPassword() {
            return redis.password();
        }

        @Override
        public Standalone getStandalone() {
            return Standalone.of("127.0.0.1", node.port(), 5);
        }
    }

    @BeforeAll
    static void start() {
        redis = TestRedis.start(RedisTopology.SINGLE);
        node = redis.nodes().get(0);
        node.call("ACL", "SETUSER", "shop", "on", ">p@ss:word", "~*", "&*", "+@all");
        node.call("ACL", "SETUSER", "mute", "on", ">secret", "~*", "resetchannels", "+@all");
    }

    @AfterAll
    static void stop() {
        redis.close();
    }

    private static Map<String, String> settings(String... namesAndValues) {
        Map<String, String> settings = new HashMap<>(redis.springProperties());
        App.with(Map.of(), namesAndValues).forEach((name, value) -> settings.put("spring.data.redis." + name, value));
        return settings;
    }

    private static void assertLocksInDatabase(int database, Map<String, String> settings, Class<?>... beans) {
        try (App app = App.start(settings, beans);
                HeldLock unused = app.acquire(LOCK)) {
            assertThat(node.call("INFO", "keyspace")).contains("db" + database + ":keys=1,");
        }
    }

    @Test
    void usesTheUsernameAndDatabase() {
        assertLocksInDatabase(3, settings("username", "shop", "password", "p@ss:word", "database", "3"));
    }

    @Test
    void aUrlComesBeforeTheOtherSettings() {
        assertLocksInDatabase(
                4, settings("password", "no", "url", "redis://shop:p%40ss:word@" + node.address() + "/4"));
    }

    @Test
    void connectionDetailsComeBeforeAllSettings() {
        assertLocksInDatabase(5, settings("password", "no"), Details.class);
    }

    @Test
    void findsTheMasterOfAStaticList() {
        assertLocksInDatabase(6, settings("masterreplica.nodes", node.address(), "database", "6"));
    }

    @Test
    void leavesLettuceToSpringDataRedis() {
        try (App app = App.start(settings(), SpringDataRedis.class);
                HeldLock unused = app.acquire(LOCK)) {
            assertThat(app.bean(RedisConnectionFactory.class)).isInstanceOf(LettuceConnectionFactory.class);
            assertThat(app.bean(StringRedisTemplate.class).hasKey("lock:{connection}:k"))
                    .isTrue();
        }
    }

    @Test
    void aUserWhoMayNotPublishStillGetsLocks() {
        try (App app = App.start(settings("username", "mute", "password", "secret"))) {
            HeldLock holder = app.holdElsewhere(LOCK);
            var waiter = app.queue(LOCK);

            holder.close();

            waiter.join().close();
            assertThat(app.isFree(LOCK)).isTrue();
        }
    }

    @Test
    void staysSmallAndClosesItsConnections() {
        try (App app = App.start(settings("client-name", "small"))) {
            IntStream.range(0, 200).parallel().forEach(i -> app.isFree(LockRequest.of("connection", "k" + i)));

            assertThat(connectionsOf("small")).isBetween(1L, 9L);
        }
        await().until(() -> connectionsOf("small") == 0);
    }

    private static long connectionsOf(String name) {
        return node.call("CLIENT", "LIST")
                .lines()
                .filter(line -> line.contains(" name=" + name + " "))
                .count();
    }

    @Test
    void aWrongPasswordIsAnOutageThatSaysSo() {
        try (App app = App.start(settings("password", "wrong"))) {
            assertThatThrownBy(() -> app.acquire(LOCK))
                    .isInstanceOf(LockUnavailableException.class)
                    .hasStackTraceContaining("WRONGPASS");
        }
    }

    @Test
    void speaksTlsOnlyToAServerThatItsBundleTrusts() {
        try (Redis tls = TestRedis.startWithTls(RedisTopology.SINGLE)) {
            try (App app = App.start(tls.springProperties())) {
                assertThat(app.isFree(LOCK)).isTrue();
            }
            String url =
                    "rediss://:" + tls.password() + "@" + tls.nodes().get(0).address();
            try (App app = App.start(Map.of("spring.data.redis.url", url))) {
                assertThatThrownBy(() -> app.acquire(LOCK))
                        .isInstanceOf(LockUnavailableException.class)
                        .hasStackTraceContaining("SSLHandshakeException");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "url,http://127.0.0.1,url must look like",
        "url,redis://:top secret@127.0.0.1,url must look like",
        "url,redis://127.0.0.1/first,url must look like",
        "cluster.nodes,127.0.0.1,host:port",
        "sentinel.nodes,127.0.0.1:1,sentinel.master is missing",
        "timeout,0s,at least 1ms"
    })
    void aMalformedSettingStopsTheStartWithoutShowingAPassword(String name, String value, String reason) {
        new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(RedissonClientAutoConfiguration.class))
                .withPropertyValues("spring.data.redis." + name + "=" + value)
                .run(context -> assertThat(context.getStartupFailure())
                        .rootCause()
                        .hasMessageContaining(reason)
                        .hasMessageNotContaining("secret"));
    }
}
