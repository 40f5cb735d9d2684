package dev.stockade.system.recipes;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.redisson.api.RBucket;
import org.redisson.api.RLock;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;

/**
 * The usual ways to sell from a counter in Redis, as one instance of a shop would run them. Each says whether it sold a
 * unit. {@code meanwhile} is what the rest of the world does while this instance is between two steps.
 */
record Recipes(RedissonClient redis) {

    static final Runnable NOTHING = () -> {};

    private static final int RETRIES = 5;
    private static final Duration RETRY_PAUSE = Duration.ofMillis(100);

    /** Long enough never to end by itself: a test ends it when its story says so. */
    private static final Duration EXPIRY = Duration.ofMinutes(10);

    /** Takes a unit of each key's product, if each has one. */
    private static final String DEDUCT = """
            for _, key in ipairs(KEYS) do
              local stock = redis.call('HMGET', key, 'total', 'sold')
              if tonumber(stock[2]) >= tonumber(stock[1]) then return 0 end
            end
            for _, key in ipairs(KEYS) do redis.call('HINCRBY', key, 'sold', 1) end
            return 1
            """;

    boolean readSubtractWrite(String sku, Runnable meanwhile) {
        int stock = Integer.parseInt(value(sku).get());
        meanwhile.run();
        if (stock > 0) {
            value(sku).set(Integer.toString(stock - 1));
        }
        return stock > 0;
    }

    synchronized boolean underSynchronized(String sku, Runnable meanwhile) {
        return readSubtractWrite(sku, meanwhile);
    }

    boolean underOneSetnxLock(String lock, String sku, Runnable meanwhile) {
        if (!withRetries(() -> value(lock).setIfAbsent("locked", EXPIRY))) {
            return false;
        }
        try {
            return readSubtractWrite(sku, meanwhile);
        } finally {
            value(lock).delete();
        }
    }

    /** Two commands where one is needed. */
    boolean underSetnxThenExpire(String lock, String sku, Runnable meanwhile) {
        if (!withRetries(() -> value(lock).setIfAbsent("locked"))) {
            return false;
        }
        meanwhile.run();
        value(lock).expire(EXPIRY);
        try {
            return readSubtractWrite(sku, NOTHING);
        } finally {
            value(lock).delete();
        }
    }

    /** An owner's id, an expiry, a watchdog that renews it, and a release in {@code finally}. */
    boolean underRedissonLock(String sku, Runnable meanwhile) {
        RLock lock = redis.getLock("rlock:" + sku);
        lock.lock();
        try {
            return readSubtractWrite(sku, meanwhile);
        } finally {
            if (lock.isHeldByCurrentThread()) {
                lock.unlock();
            }
        }
    }

    boolean inLua(String... skus) {
        return redis.getScript()
                .eval(RScript.Mode.READ_WRITE, DEDUCT, RScript.ReturnType.BOOLEAN, List.<Object>of((Object[]) skus));
    }

    RBucket<String> value(String key) {
        return redis.getBucket(key);
    }

    private static boolean withRetries(BooleanSupplier attempt) {
        for (int retry = 0; retry < RETRIES; retry++) {
            if (attempt.getAsBoolean()) {
                return true;
            }
            LockSupport.parkNanos(RETRY_PAUSE.toNanos());
        }
        return attempt.getAsBoolean();
    }
}
