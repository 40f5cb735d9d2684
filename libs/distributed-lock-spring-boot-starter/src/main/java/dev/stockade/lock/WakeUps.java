package dev.stockade.lock;

import dev.stockade.lock.connection.RedisConnector;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RTopic;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;

/**
 * This process's one subscription, on which a release names the waiter whose turn it is. It only makes hand-over quick:
 * a waiter that hears nothing asks again anyway.
 */
final class WakeUps implements AutoCloseable {

    private final String process = UUID.randomUUID().toString().replace("-", "");
    private final AtomicLong owners = new AtomicLong();
    private final Map<String, Semaphore> signals = new ConcurrentHashMap<>();
    private final RTopic topic;
    private final RedisConnector connector;
    private volatile @Nullable CompletableFuture<Integer> subscription;

    WakeUps(RedissonClient redisson, RedisConnector connector, KeyLayout layout) {
        this.connector = connector;
        this.topic = redisson.getTopic(layout.channelPrefix() + process, StringCodec.INSTANCE);
    }

    /** An id for one acquisition, from which release.lua finds this process's channel. */
    String newOwner() {
        return process + "/" + owners.incrementAndGet();
    }

    /** Gets a permit at each wake-up. Call it before the first request, so that none is missed. */
    Semaphore listen(String owner) {
        Semaphore signal = new Semaphore(0);
        signals.put(owner, signal);
        return signal;
    }

    void stopListening(String owner) {
        signals.remove(owner);
    }

    /** Call it until it has worked once; from then on Redisson subscribes again after a reconnect or a failover. */
    void subscribe() {
        CompletableFuture<Integer> last = subscription;
        if (last == null || last.isCompletedExceptionally()) {
            connector.checkConnected();
            subscription = topic.addListenerAsync(String.class, (channel, owner) -> wake(owner))
                    .toCompletableFuture();
        }
    }

    private void wake(String owner) {
        Semaphore signal = signals.get(owner);
        if (signal != null) {
            signal.release();
        }
    }

    @Override
    public void close() {
        CompletableFuture<Integer> last = subscription;
        if (last != null) {
            var unused = last.thenCompose(topic::removeListenerAsync);
        }
    }
}
