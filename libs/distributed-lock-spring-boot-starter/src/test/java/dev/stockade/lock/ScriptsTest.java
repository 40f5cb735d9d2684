package dev.stockade.lock;

import static dev.stockade.lock.LockScripts.Reply.ABANDONED;
import static dev.stockade.lock.LockScripts.Reply.ACQUIRED;
import static dev.stockade.lock.LockScripts.Reply.BUSY;
import static dev.stockade.lock.LockScripts.Reply.CROWDED;
import static dev.stockade.lock.LockScripts.Reply.HELD;
import static dev.stockade.lock.LockScripts.Reply.LOST;
import static dev.stockade.lock.LockScripts.Reply.RELEASED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.lock.LockScripts.Reply;
import dev.stockade.lock.LockScripts.YieldsTo;
import dev.stockade.lock.connection.RedisConnector;
import dev.stockade.stores.TestRedis;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;

/** Each reply of each script, and what a request that arrives twice or late does. */
class ScriptsTest {

    private static final KeyLayout LAYOUT = new KeyLayout("lock:", false);
    private static App app;
    private static LockScripts scripts;

    private final String name = UUID.randomUUID().toString();

    @BeforeAll
    static void start() {
        app = App.start(TestRedis.shared().springProperties());
        scripts = newProcess(Duration.ofMinutes(1));
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    private static LockScripts newProcess(Duration lease) {
        return new LockScripts(
                app.bean(RedissonClient.class), app.bean(RedisConnector.class), LAYOUT, lease, App.PATIENCE);
    }

    private Claim claim(String owner, String... keys) {
        return LAYOUT.claims(owner, LockRequest.of(name, List.of(keys))).get(0);
    }

    private static Reply acquire(Claim claim) {
        return scripts.acquire(claim, LockMode.WRITE, YieldsTo.ALL, true).join();
    }

    @Test
    void aResentAcquireIsUndoneByOneRelease() {
        Claim claim = claim("p/1", "a", "b");

        assertThat(acquire(claim)).isEqualTo(ACQUIRED);
        assertThat(acquire(claim)).isEqualTo(ACQUIRED);
        assertThat(scripts.renew(claim).join()).isEqualTo(HELD);
        assertThat(scripts.release(claim).join()).isEqualTo(RELEASED);

        assertThat(app.redisKeys(name)).isEmpty();
    }

    @Test
    void anAcquireThatArrivesAfterItsOwnerGaveUpTakesNothing() {
        Claim claim = claim("p/1", "a");

        scripts.abandon(claim).join();

        assertThat(acquire(claim)).isEqualTo(ABANDONED);
        assertThat(app.isFree(name, "a")).isTrue();
        assertThat(app.redisKeys(name)).singleElement().matches(ScriptsTest::expires);
    }

    @Test
    void onlyTheOwnerRenewsOrReleases() {
        Claim holder = claim("p/1", "a");
        Claim other = claim("p/10", "a");
        acquire(holder);

        assertThat(acquire(other)).isEqualTo(BUSY);
        assertThat(scripts.renew(other).join()).isEqualTo(LOST);
        assertThat(scripts.release(other).join()).isEqualTo(LOST);
        assertThat(scripts.release(holder).join()).isEqualTo(RELEASED);
        assertThat(scripts.release(holder).join()).isEqualTo(LOST);
    }

    @Test
    void aReaderThatDiedLapsesThoughAnotherKeepsTheKeyAlive() {
        Claim dead = claim("p/1", "a");
        Claim alive = claim("p/2", "a");
        scripts.acquire(alive, LockMode.READ, YieldsTo.ALL, true).join();
        newProcess(Duration.ofMillis(50))
                .acquire(dead, LockMode.READ, YieldsTo.ALL, true)
                .join();

        await().until(() ->
                scripts.renew(alive).join() == HELD && !app.claimsOn(name, "a").contains("p/1"));

        assertThat(scripts.renew(dead).join()).isEqualTo(LOST);
    }

    @Test
    void aWaiterThatDiedLosesItsPlace() {
        Claim holder = claim("p/1", "a");
        acquire(holder);
        acquire(claim("dead/1", "a"));
        scripts.release(holder).join();

        await().until(() -> acquire(claim("p/2", "a")) == ACQUIRED);
    }

    @ParameterizedTest
    @CsvSource({"ALL,99999999999999,BUSY", "FIRM,99999999999999,ACQUIRED", "FIRM,1,BUSY", "NONE,1,ACQUIRED"})
    void whoMayOvertakeAWaiter(YieldsTo yieldsTo, long firmFrom, Reply reply) {
        app.bucket(name, "a").set(waiter(0, firmFrom), Duration.ofMinutes(1));

        assertThat(scripts.acquire(claim("p/1", "a"), LockMode.WRITE, yieldsTo, false)
                        .join())
                .isEqualTo(reply);
    }

    @Test
    void onlyAFairRequestYieldsToAWaiterThatHasJustArrived() {
        app.bucket(name, "a").set(waiter(0, 99_999_999_999_999L), Duration.ofMinutes(1));

        assertThat(app.isFree(LockRequest.of(name, "a").withFair(true))).isFalse();
        assertThat(app.isFree(LockRequest.of(name, "a"))).isTrue();
    }

    @Test
    void aFullQueueRefusesAtOnce() {
        String queue = IntStream.range(0, 256).mapToObj(i -> waiter(i, 1)).collect(Collectors.joining(" "));
        app.bucket(name, "a").set(queue, Duration.ofMinutes(1));

        assertThat(acquire(claim("p/1", "a"))).isEqualTo(CROWDED);
        assertThatThrownBy(() -> app.acquire(LockRequest.of(name, "a")))
                .isInstanceOf(LockTimeoutException.class)
                .hasMessageContaining("too many waiters");
    }

    @Test
    void aReleaseWakesOnlyTheNextWaiter() {
        try (WakeUps wakeUps = new WakeUps(app.bean(RedissonClient.class), app.bean(RedisConnector.class), LAYOUT)) {
            wakeUps.subscribe();
            Claim holder = claim("p/1", "a");
            Claim next = claim(wakeUps.newOwner(), "a");
            Claim last = claim(wakeUps.newOwner(), "a");
            Semaphore nextBell = wakeUps.listen(next.owner());
            Semaphore lastBell = wakeUps.listen(last.owner());

            // Repeated until the subscription has reached Redis.
            await().until(() -> {
                Stream.of(holder, next, last).forEach(ScriptsTest::acquire);
                Stream.of(holder, last, next)
                        .forEach(claim -> scripts.release(claim).join());
                return nextBell.tryAcquire();
            });

            assertThat(lastBell.availablePermits()).isZero();
        }
    }

    @Test
    void tokensRiseWhenRedisLosesItsCounter() {
        long before = scripts.nextToken(name).join();

        assertThat(app.bean(RedissonClient.class).getKeys().delete(LAYOUT.fence(name)))
                .isOne();

        assertThat(newProcess(Duration.ofSeconds(1)).nextToken(name).join()).isGreaterThan(before);
        assertThat(app.redisKeys(name)).singleElement().matches(ScriptsTest::expires);
    }

    @Test
    void tokensRiseWhenTheClockIsBehindThemEvenIfTheCounterIsThenLost() {
        long fromTheFuture = 5_000_000_000_000_000L;
        var counter = app.bean(RedissonClient.class).<String>getBucket(LAYOUT.fence(name), StringCodec.INSTANCE);
        counter.set(Long.toString(fromTheFuture));
        LockScripts process = newProcess(Duration.ofSeconds(1));

        assertThat(process.nextToken(name).join()).isEqualTo(fromTheFuture + 1);
        counter.delete();
        assertThat(process.nextToken(name).join()).isEqualTo(fromTheFuture + 2);
    }

    private static String waiter(int number, long firmFrom) {
        return "w/%d,write,waits,%d,99999999999999".formatted(number, firmFrom);
    }

    private static boolean expires(String key) {
        return app.bean(RedissonClient.class).getBucket(key).remainTimeToLive() > 0;
    }
}
