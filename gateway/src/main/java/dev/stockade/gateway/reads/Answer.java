package dev.stockade.gateway.reads;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.stockade.support.Refusal;
import java.nio.ByteBuffer;
import java.time.Duration;

/** An answer that many callers can be given. */
sealed interface Answer {

    /** By {@link System#nanoTime}. */
    long staleAt();

    record Found(ByteBuffer body, long staleAt) implements Answer {}

    record Refused(Refusal refusal, long staleAt) implements Answer {}

    /** Keeps each answer until it is stale. */
    static AsyncCache<Question, Answer> cacheOf(int maxBytes) {
        int bytesPerEntry = 512;
        return Caffeine.newBuilder()
                .maximumWeight(maxBytes)
                .weigher((Question question, Answer answer) -> bytesPerEntry
                        + (answer instanceof Found found ? found.body().capacity() : 0))
                .expireAfter(Expiry.writing((Question question, Answer answer) ->
                        Duration.ofNanos(Math.max(0, answer.staleAt() - System.nanoTime()))))
                .executor(Runnable::run)
                .buildAsync();
    }
}
