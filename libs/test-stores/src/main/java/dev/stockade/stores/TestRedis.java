package dev.stockade.stores;

import dev.stockade.launcher.process.Ports;
import dev.stockade.launcher.store.Redis;
import dev.stockade.launcher.store.RedisTopology;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** A single Redis for tests: a container when Docker answers, and otherwise a local process. */
public record TestRedis(String host, int port, String password) {

    private static final int REDIS_PORT = 6379;

    private static @Nullable TestRedis shared;

    /** This JVM's server, started on first use and stopped at exit. */
    public static synchronized TestRedis shared() {
        if (shared == null) {
            shared = Stores.dockerAnswers() ? inContainer() : asProcess();
        }
        return shared;
    }

    /** A Redis of the caller's own, to close when done. Always local processes, so that a test can break them. */
    public static Redis start(RedisTopology topology) {
        return start(topology, false);
    }

    /** As {@link #start(RedisTopology)}, accepting only TLS. */
    public static Redis startWithTls(RedisTopology topology) {
        return start(topology, true);
    }

    public Map<String, String> springProperties() {
        return Map.of(
                "spring.data.redis.host", host,
                "spring.data.redis.port", Integer.toString(port),
                "spring.data.redis.password", password);
    }

    private static Redis start(RedisTopology topology, boolean tls) {
        try {
            Path folder = Stores.newFolder();
            var redis = new Redis(folder, folder, topology, Stores.newPassword(), tls);
            Stores.removeAtExit(redis::close, folder);
            redis.start();
            return redis;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static TestRedis inContainer() {
        String password = Stores.newPassword();
        GenericContainer<?> container = new GenericContainer<>(Stores.image("STOCKADE_REDIS_IMAGE", "redis:7.4"));
        container
                .withCommand("redis-server", "--appendonly", "yes", "--requirepass", password)
                .withExposedPorts(REDIS_PORT)
                .waitingFor(Wait.forLogMessage(".*Ready to accept connections.*", 1))
                .start();
        return new TestRedis(container.getHost(), container.getMappedPort(REDIS_PORT), password);
    }

    private static TestRedis asProcess() {
        Redis redis = start(RedisTopology.SINGLE);
        return new TestRedis(Ports.LOOPBACK, redis.nodes().get(0).port(), redis.password());
    }
}
