package dev.stockade.system.faults.nemesis;

import static dev.stockade.system.faults.workload.Threads.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.process.Ports;
import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.faults.history.Injection.Reach;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Faults in which keys come to live on another node, while the connections to the old one stay open. */
final class RedisMoves {

    private static final int SLOTS_MOVED = 40;

    private static final Fault SILENT = new Fault(
            "Redis master silent until carts work again", Reach.REDIS_ROLLED_BACK, RedisMoves::silenceAMaster);
    private static final Fault DEMOTED =
            new Fault("Redis master demoted, its clients kept", Reach.REDIS_ROLLED_BACK, RedisMoves::demoteTheMaster);
    private static final Fault SLOTS_MOVE = new Fault("Redis Cluster moves slots", Reach.REDIS, RedisMoves::moveSlots);

    private RedisMoves() {}

    static List<Fault> of(RedisTopology topology) {
        return switch (topology) {
            case SINGLE -> List.of();
            case SENTINEL -> List.of(SILENT, DEMOTED);
            case CLUSTER -> List.of(SILENT, SLOTS_MOVE);
        };
    }

    private static void silenceAMaster(Target target, RandomGenerator random) {
        RedisNodes redis = target.redis();
        Member master = redis.anyMaster(random);
        List<Member> replicas = redis.replicasOf(master);
        target.whileFrozen(List.of(master), () -> {
            Target.await("a replica to be promoted", () -> replicas.stream().anyMatch(redis::isMaster));
            target.awaitCarts();
            target.awaitLocks();
        });
    }

    /** Sentinel would disconnect the old master's clients, which a managed Redis does not. So this gets there first. */
    private static void demoteTheMaster(Target target, RandomGenerator random) {
        RedisNodes redis = target.redis();
        Member master = redis.anyMaster(random);
        List<Member> replicas = redis.replicasOf(master);
        Member sentinel = target.any("redis-sentinel", random);
        Target.await(
                "a failover to begin",
                () -> redis.call(sentinel, "SENTINEL", "FAILOVER", "stockade").equals("OK"));
        Target.await("a replica to be promoted", () -> replicas.stream().anyMatch(redis::isMaster));
        Member promoted = replicas.stream().filter(redis::isMaster).findAny().orElseThrow();
        redis.call(master, "REPLICAOF", Ports.LOOPBACK, Integer.toString(promoted.port()));
        target.awaitCarts();
    }

    /** Those of counters first, and then of carts. They stay half moved for a while. */
    private static void moveSlots(Target target, RandomGenerator random) {
        RedisNodes redis = target.redis();
        List<Member> masters = redis.masters();
        Member from = masters.stream()
                .max(Comparator.comparingLong(
                        master -> keysOn(redis, master, "stockade:{*").count()))
                .orElseThrow();
        Member to = masters.get((masters.indexOf(from) + 1 + random.nextInt(masters.size() - 1)) % masters.size());
        List<String> slots = Stream.concat(keysOn(redis, from, "stockade:{*"), keysOn(redis, from, "stockade:cart:*"))
                .map(key -> redis.call(from, "CLUSTER", "KEYSLOT", key))
                .distinct()
                .limit(SLOTS_MOVED)
                .toList();
        assertThat(slots).as("slots with keys").isNotEmpty();
        String owner = redis.call(to, "CLUSTER", "MYID");
        for (String slot : slots) {
            redis.call(to, "CLUSTER", "SETSLOT", slot, "IMPORTING", redis.call(from, "CLUSTER", "MYID"));
            redis.call(from, "CLUSTER", "SETSLOT", slot, "MIGRATING", owner);
            moveAKey(redis, slot, from, to);
        }
        sleep(Duration.ofSeconds(3));
        for (String slot : slots) {
            for (boolean more = true; more; ) {
                more = moveAKey(redis, slot, from, to);
            }
            Stream.concat(Stream.of(to, from), masters.stream())
                    .distinct()
                    .forEach(master -> redis.call(master, "CLUSTER", "SETSLOT", slot, "NODE", owner));
        }
        target.awaitCarts();
    }

    private static boolean moveAKey(RedisNodes redis, String slot, Member from, Member to) {
        String key = redis.call(from, "CLUSTER", "GETKEYSINSLOT", slot, "1");
        if (!key.isEmpty()) {
            redis.call(
                    from,
                    "MIGRATE",
                    Ports.LOOPBACK,
                    Integer.toString(to.port()),
                    key,
                    "0",
                    "5000",
                    "REPLACE",
                    "AUTH",
                    to.password());
        }
        return !key.isEmpty();
    }

    private static Stream<String> keysOn(RedisNodes redis, Member node, String pattern) {
        return redis.call(node, "KEYS", pattern).lines();
    }
}
