package dev.stockade.gateway.events;

import dev.stockade.contracts.StockChanges.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/**
 * The latest level of each of a sale's products, in the order of their changes. A listener keeps only its place in that
 * order, so a slow one queues nothing and skips the levels that were replaced while it was away.
 */
final class StockBroadcast {

    /** The most that waits in the gateway for one listener, give or take an event. */
    static final int CHUNK_CHARACTERS = 4096;

    static final String HEARTBEAT = ":\n\n";

    private final Map<String, Long> placeBySku = new HashMap<>();
    private final NavigableMap<Long, Level> levels = new TreeMap<>();
    private Map<Listener, MonoSink<String>> waiting = new HashMap<>();
    private long lastPlace;
    private boolean closed;

    final class Listener {

        private long place;

        /** The events that this listener has not had, once there are any, or a heartbeat. Empty when the broadcast closes. */
        Mono<String> next() {
            return Mono.create(sink -> {
                sink.onCancel(() -> forget(this));
                serve(this, sink, false);
            });
        }
    }

    void post(List<Level> news) {
        if (record(news)) {
            wake(false);
        }
    }

    void beat() {
        wake(true);
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        wake(false);
    }

    synchronized boolean isOpen() {
        return !closed;
    }

    synchronized int size() {
        return levels.size();
    }

    private synchronized boolean record(List<Level> news) {
        long before = lastPlace;
        for (Level level : news) {
            long place = placeBySku.getOrDefault(level.sku(), 0L);
            if (!level.equals(levels.get(place))) {
                levels.remove(place);
                levels.put(++lastPlace, level);
                placeBySku.put(level.sku(), lastPlace);
            }
        }
        return lastPlace != before;
    }

    private void wake(boolean beat) {
        Map<Listener, MonoSink<String>> woken;
        synchronized (this) {
            woken = waiting;
            waiting = new HashMap<>();
        }
        woken.forEach((listener, sink) -> serve(listener, sink, beat));
    }

    /** Signals outside the lock, because a signal runs the write to the listener's socket. */
    private void serve(Listener listener, MonoSink<String> sink, boolean beat) {
        String chunk;
        synchronized (this) {
            if (closed) {
                chunk = null;
            } else if (listener.place < lastPlace) {
                chunk = advance(listener);
            } else if (beat) {
                chunk = HEARTBEAT;
            } else {
                waiting.put(listener, sink);
                return;
            }
        }
        sink.success(chunk);
    }

    private String advance(Listener listener) {
        var chunk = new StringBuilder();
        for (var entry : levels.tailMap(listener.place, false).entrySet()) {
            listener.place = entry.getKey();
            if (chunk.append(asEvent(entry.getValue())).length() >= CHUNK_CHARACTERS) {
                break;
            }
        }
        return chunk.toString();
    }

    /** Neither a SKU nor a state holds a character that JSON escapes. */
    static String asEvent(Level level) {
        return "data: {\"sku\":\"" + level.sku() + "\",\"available\":" + level.available() + ",\"state\":\""
                + level.state() + "\"}\n\n";
    }

    private synchronized void forget(Listener listener) {
        waiting.remove(listener);
    }
}
