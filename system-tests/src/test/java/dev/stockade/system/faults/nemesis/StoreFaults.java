package dev.stockade.system.faults.nemesis;

import static dev.stockade.system.faults.workload.Threads.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.faults.history.Injection.Reach;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/** Faults of Redis and PostgreSQL. */
final class StoreFaults {

    /** Longer than the five seconds for which orders may stop, so that waiting the outage out would be noticed. */
    private static final Duration OUTAGE = Duration.ofSeconds(6);

    private static final Duration LAG = Duration.ofSeconds(1);

    /** SIGQUIT is PostgreSQL's immediate shutdown: nothing is flushed, and it recovers from its log. */
    static final Fault POSTGRES_CRASH = new Fault(
            "PostgreSQL crashes",
            Reach.EVERYTHING,
            (target, random) -> target.end(target.any("postgres", random), "QUIT"));

    static final Fault REDIS_WIPED = new Fault("Redis wiped", Reach.REDIS, (target, random) -> {
        RedisNodes redis = target.redis();
        redis.masters().forEach(master -> redis.call(master, "FLUSHALL"));
        redis.all().forEach(node -> redis.call(node, "SCRIPT", "FLUSH"));
    });

    static final Fault REDIS_HUNG = new Fault(
            "Redis master hung for 6 s",
            Reach.REDIS_ROLLED_BACK,
            (target, random) -> target.whileFrozen(List.of(target.redis().anyMaster(random)), () -> sleep(OUTAGE)));

    private StoreFaults() {}

    static List<Fault> ofRedis(RedisTopology topology) {
        var faults = List.of(
                REDIS_WIPED,
                new Fault(
                        "Redis killed, every node, down for 6 s",
                        Reach.REDIS_ROLLED_BACK,
                        (target, random) -> target.whileDown(target.redis().all(), "KILL", () -> sleep(OUTAGE))),
                REDIS_HUNG,
                new Fault(
                        "Redis out of memory for 6 s",
                        Reach.REDIS,
                        (target, random) -> target.redis().whileFull(() -> sleep(OUTAGE))),
                new Fault("Redis failed over to a replica that lags", Reach.REDIS_ROLLED_BACK, StoreFaults::failOver));
        return topology == RedisTopology.SINGLE ? faults.subList(0, faults.size() - 1) : faults;
    }

    /**
     * A frozen replica would catch up from its socket's buffer. One with the wrong password misses the writes for good,
     * and still answers those who elect it.
     */
    private static void failOver(Target target, RandomGenerator random) {
        RedisNodes redis = target.redis();
        Member master = redis.anyMaster(random);
        List<Member> replicas = redis.replicasOf(master);
        replicas.forEach(replica -> redis.call(replica, "CONFIG", "SET", "masterauth", "wrong"));
        redis.call(master, "CLIENT", "KILL", "TYPE", "replica");
        sleep(LAG);
        long written = redis.offset(master);
        target.whileDown(List.of(master), "KILL", () -> {
            replicas.forEach(replica -> redis.call(replica, "CONFIG", "SET", "masterauth", master.password()));
            assertThat(replicas).as("replicas that lag").allMatch(replica -> redis.offset(replica) < written);
            Target.await("a replica to be promoted", () -> replicas.stream().anyMatch(redis::isMaster));
        });
    }
}
