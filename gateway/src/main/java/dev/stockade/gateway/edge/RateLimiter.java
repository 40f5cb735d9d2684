package dev.stockade.gateway.edge;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import java.time.Duration;

/** A burst of 60, then 20 a second. In this gateway's memory, so that it neither waits on Redis nor fails with it. */
final class RateLimiter {

    private static final Bandwidth LIMIT = Bandwidth.builder()
            .capacity(60)
            .refillGreedy(20, Duration.ofSeconds(1))
            .build();

    /** Some 100,000 callers. */
    private static final int MAX_KEPT_BYTES = 32 * 1024 * 1024;

    private static final int BYTES_PER_BUCKET = 256;

    /** A bucket is full again after 3 s, so nothing is lost by forgetting it after 5. */
    private final Cache<String, Bucket> buckets = Caffeine.newBuilder()
            .maximumWeight(MAX_KEPT_BYTES)
            .weigher((String who, Bucket bucket) -> BYTES_PER_BUCKET + 2 * who.length())
            .expireAfterAccess(Duration.ofSeconds(5))
            .executor(Runnable::run)
            .build();

    boolean allows(String who) {
        return buckets.get(who, key -> Bucket.builder().addLimit(LIMIT).build()).tryConsume(1);
    }
}
