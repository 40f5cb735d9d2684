package dev.stockade.lock;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * The lock's settings. Redis's own are {@code spring.data.redis.*}.
 *
 * @param lease How long a lock outlives a holder that has died or frozen, from 1s to 1h. A live holder renews it.
 * @param waitFor How long to wait for a lock that names no wait of its own.
 * @param keyPrefix What the Redis keys and channels start with. Applications share locks when they share it.
 */
@ConfigurationProperties("distributed-lock")
public record DistributedLockProperties(
        @DefaultValue("4s") Duration lease,
        @DefaultValue("3s") Duration waitFor,
        @DefaultValue("lock:") String keyPrefix) {

    /** Throws {@link IllegalArgumentException} for a setting that is out of range. */
    public DistributedLockProperties {
        Assert.isTrue(
                lease.compareTo(Duration.ofSeconds(1)) >= 0 && lease.compareTo(Duration.ofHours(1)) <= 0,
                () -> "distributed-lock.lease is from 1s to 1h, but was " + lease);
        LockRequest.checkWait(waitFor);
        Assert.isTrue(
                !keyPrefix.contains("{") && !keyPrefix.contains("}"),
                "distributed-lock.key-prefix may hold no brace: Redis Cluster would place every key by it");
    }
}
