package dev.stockade.lock.connection;

import java.lang.reflect.Field;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisConnectionException;
import org.redisson.client.codec.StringCodec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Makes the first connection of a client with {@code lazyInitialization} in the background. Left alone, such a client
 * connects on its caller's thread, even for an asynchronous call, and tries node after node past any timeout.
 */
public final class RedisConnector implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(RedisConnector.class);

    private final RedissonClient client;
    private final CompletableFuture<Boolean> firstAttempt = new CompletableFuture<>();
    private volatile @Nullable RuntimeException failure;
    private volatile boolean connected;
    private volatile boolean closed;

    /** Waits for the first attempt, so that with Redis up the application's first call finds it connected. */
    public RedisConnector(RedissonClient client) {
        this.client = client;
        connected = !client.getConfig().isLazyInitialization();
        if (!connected) {
            Thread thread = new Thread(this::connect, "redisson-connector");
            thread.setDaemon(true);
            thread.start();
            firstAttempt.completeOnTimeout(false, 10, TimeUnit.SECONDS).join();
        }
    }

    /** Throws {@link RedisConnectionException} until Redis has answered once. After that Redisson reconnects itself. */
    public void checkConnected() {
        if (!connected) {
            throw new RedisConnectionException("Not connected to Redis yet", failure);
        }
    }

    private void connect() {
        try {
            for (long pause = 125; !closed && !attempt(); pause = Math.min(pause * 2, 2000)) {
                Thread.sleep(pause);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean attempt() {
        try {
            client.getScript(StringCodec.INSTANCE).eval(RScript.Mode.READ_WRITE, "return 1", RScript.ReturnType.LONG);
            connected = true;
            log.info("Connected to Redis");
        } catch (RuntimeException e) {
            if (failure == null) {
                String cause = NestedExceptionUtils.getMostSpecificCause(e).toString();
                log.warn("Cannot connect to Redis, and will keep trying: {}", cause);
            }
            failure = e;
            forgetSentinelMaster();
        }
        firstAttempt.complete(connected);
        return connected;
    }

    /**
     * Until it has connected, Redisson 4.8 asks Sentinel for the master only once, and would try a dead one for ever
     * after a failover. It has no API to make it ask again.
     */
    private void forgetSentinelMaster() {
        if (client instanceof Redisson redisson && client.getConfig().isSentinelConfig()) {
            Object manager = redisson.getCommandExecutor().getConnectionManager();
            Field field = ReflectionUtils.findField(manager.getClass(), "currentMaster");
            if (field != null
                    && field.trySetAccessible()
                    && ReflectionUtils.getField(field, manager) instanceof AtomicReference<?> master) {
                master.set(null);
            }
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
