package dev.stockade.lock;

import dev.stockade.lock.connection.RedisConnector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.OptionalOptions;
import org.redisson.client.codec.StringCodec;
import org.springframework.core.io.ClassPathResource;

/** Runs the Lua files. Each call is sent once, throws nothing, and fails its future when Redis does. */
final class LockScripts {

    /** The scripts' replies, which their headers explain. */
    enum Reply {
        ACQUIRED,
        BUSY,
        CROWDED,
        ABANDONED,
        HELD,
        RELEASED,
        LOST
    }

    /** Which earlier waiters a request lets go first. */
    enum YieldsTo {
        ALL,
        /** Those that may no longer be overtaken: fair ones, and any that have waited 5 ms. */
        FIRM,
        NONE
    }

    private static final String QUEUES = load("queues");
    private static final String ACQUIRE = QUEUES + load("acquire");
    private static final String RENEW = QUEUES + load("renew");
    private static final String RELEASE = QUEUES + load("release");
    private static final String FENCE = load("fence");

    /** How long a waiter that died keeps others out. Live ones ask again several times within it. */
    private static final Duration WAITER_LEASE = Duration.ofSeconds(1);

    private static final Duration TOMBSTONE = Duration.ofSeconds(30);
    private static final Duration FENCE_MEMORY = Duration.ofDays(1);

    private final RScript script;
    private final RedisConnector connector;
    private final KeyLayout layout;
    private final Duration lease;
    private final Duration timeout;
    private final AtomicLong highestToken = new AtomicLong();

    LockScripts(RedissonClient redisson, RedisConnector connector, KeyLayout layout, Duration lease, Duration timeout) {
        // An application's own client would resend after a timeout, and multiply every bound.
        this.script = redisson.getScript(OptionalOptions.defaults()
                .codec(StringCodec.INSTANCE)
                .retryAttempts(0)
                .timeout(timeout));
        this.connector = connector;
        this.layout = layout;
        this.lease = lease;
        this.timeout = timeout;
    }

    Duration lease() {
        return lease;
    }

    Duration timeout() {
        return timeout;
    }

    CompletableFuture<Reply> acquire(Claim claim, LockMode mode, YieldsTo yieldsTo, boolean joinQueue) {
        claim.confirmedByRequestSentAt(System.nanoTime());
        long waiterLease = joinQueue ? WAITER_LEASE.toMillis() : 0;
        return run(ACQUIRE, claim.redisKeys(), claim.owner(), word(mode), word(yieldsTo), lease.toMillis(), waiterLease)
                .thenApply(LockScripts::decode);
    }

    CompletableFuture<Reply> renew(Claim claim) {
        long sentAt = System.nanoTime();
        return run(RENEW, claim.redisKeys(), claim.owner(), lease.toMillis()).thenApply(word -> {
            Reply reply = decode(word);
            if (reply == Reply.HELD) {
                claim.confirmedByRequestSentAt(sentAt);
            }
            return reply;
        });
    }

    CompletableFuture<Reply> release(Claim claim) {
        return release(claim, Duration.ZERO);
    }

    /** Releases, and refuses any request of this owner that is still on its way. */
    CompletableFuture<Reply> abandon(Claim claim) {
        return release(claim, TOMBSTONE);
    }

    CompletableFuture<Long> nextToken(String name) {
        return run(FENCE, List.of(layout.fence(name)), highestToken.get(), FENCE_MEMORY.toMillis())
                .thenApply(text -> {
                    long token = Long.parseLong(text);
                    highestToken.accumulateAndGet(token, Math::max);
                    return token;
                });
    }

    private CompletableFuture<Reply> release(Claim claim, Duration tombstone) {
        return run(RELEASE, claim.redisKeys(), claim.owner(), layout.channelPrefix(), tombstone.toMillis())
                .thenApply(LockScripts::decode);
    }

    private CompletableFuture<String> run(String lua, List<Object> keys, Object... arguments) {
        try {
            connector.checkConnected();
            return script.<String>evalAsync(
                            (String) keys.get(0),
                            RScript.Mode.READ_WRITE,
                            lua,
                            RScript.ReturnType.VALUE,
                            keys,
                            arguments)
                    .toCompletableFuture();
        } catch (RuntimeException notConnected) {
            return CompletableFuture.failedFuture(notConnected);
        }
    }

    private static Reply decode(String word) {
        return Reply.valueOf(word.toUpperCase(Locale.ROOT));
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    private static String load(String name) {
        try {
            return new ClassPathResource("lua/" + name + ".lua", LockScripts.class)
                    .getContentAsString(StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
