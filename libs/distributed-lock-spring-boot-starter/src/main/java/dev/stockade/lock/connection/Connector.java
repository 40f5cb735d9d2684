package dev.stockade.lock.connection;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisConnectionException;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/**
 * Makes the first connection in the background, for as long as it takes; after that Redisson reconnects by itself.
 *
 * <p>Redisson's own lazy start would not do. It connects on the caller's thread, past any timeout, and under Sentinel it
 * keeps trying the first master it heard of, even after a failover. So each attempt here gets a new client.
 */
final class Connector implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Connector.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(125);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);
    private static final Duration START_UP_WAIT = Duration.ofSeconds(10);

    private final Config config;
    private final Thread thread = new Thread(this::connect, "redisson-connector");
    private final CountDownLatch firstAttempt = new CountDownLatch(1);
    private volatile @Nullable RedissonClient client;
    private volatile @Nullable RuntimeException failure;
    private volatile boolean closed;

    Connector(Config config) {
        this.config = config;
    }

    /** Waits for the first attempt, so that with Redis up the application's first call finds it connected. */
    void start() {
        thread.setDaemon(true);
        thread.start();
        try {
            if (!firstAttempt.await(START_UP_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                log.warn("Redis has not answered yet; starting without it");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    Config config() {
        return config;
    }

    boolean isConnected() {
        return client != null;
    }

    RedissonClient client() {
        RedissonClient connected = client;
        if (connected == null) {
            throw new RedisConnectionException("Not connected to Redis yet", failure);
        }
        return connected;
    }

    private void connect() {
        try {
            long pause = FIRST_PAUSE.toMillis();
            while (!closed && !attempt()) {
                firstAttempt.countDown();
                Thread.sleep(pause);
                pause = Math.min(pause * 2, LONGEST_PAUSE.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            firstAttempt.countDown();
        }
    }

    private boolean attempt() {
        RedissonClient candidate = null;
        try {
            candidate = Redisson.create(config);
            candidate
                    .getScript(StringCodec.INSTANCE)
                    .eval(RScript.Mode.READ_WRITE, "return 1", RScript.ReturnType.LONG);
        } catch (RuntimeException e) {
            if (failure == null) {
                log.warn(
                        "Cannot connect to Redis, and will keep trying: {}",
                        NestedExceptionUtils.getMostSpecificCause(e).toString());
            }
            failure = e;
            shutDown(candidate);
            return false;
        }
        client = candidate;
        if (closed) {
            shutDown(candidate);
        } else if (failure != null) {
            log.info("Connected to Redis");
        }
        return true;
    }

    private static void shutDown(@Nullable RedissonClient redisson) {
        try {
            if (redisson != null && !redisson.isShuttingDown()) {
                redisson.shutdown(0, 2, TimeUnit.SECONDS);
            }
        } catch (RuntimeException e) {
            log.debug("A Redis client did not shut down cleanly", e);
        }
    }

    @Override
    public void close() {
        closed = true;
        shutDown(client);
    }
}
