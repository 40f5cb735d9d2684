package dev.stockade.lock;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.launcher.store.Redis;
import dev.stockade.launcher.store.RedisNode;
import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.stores.TestRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;

/** Prints the README's figures. Its name keeps it out of the ordinary build. */
class LockBenchmark {

    private static final List<String> WIDE =
            IntStream.range(0, 256).mapToObj(i -> "sku-" + i).toList();

    static class Locked {
        @DistributedLock(name = "bench", keys = "#keys", waitFor = "500ms")
        void run(Object keys) {}
    }

    private static App start(Redis redis) {
        App app = App.start(App.with(redis.springProperties(), "spring.data.redis.timeout", "500ms"), Locked.class);
        app.awaitWorking(LockRequest.of("bench", WIDE));
        return app;
    }

    @Test
    @SuppressWarnings("LockNotBeforeTry") // Nothing runs between the lock and the unlock.
    void single(@TempDir Path folder) throws IOException {
        try (Redis redis = TestRedis.start(RedisTopology.SINGLE);
                App app = start(redis)) {
            Locked locked = app.bean(Locked.class);
            RLock bare = app.bean(RedissonClient.class).getLock("bare");
            sideBySide(() -> locked.run("one"), () -> {
                bare.lock();
                bare.unlock();
            });
            report("256 keys, single Redis", median(() -> locked.run(WIDE), 1000));
            handOver(app, redis, Files.createFile(folder.resolve("turns")));
            hung(locked, redis.nodes().get(0));
        }
    }

    @Test
    void cluster() {
        try (Redis redis = TestRedis.start(RedisTopology.CLUSTER);
                App app = start(redis)) {
            Locked locked = app.bean(Locked.class);
            median(() -> locked.run(WIDE), 1000);
            report("256 keys, Cluster", median(() -> locked.run(WIDE), 1000));
        }
    }

    /** In alternating rounds, so that the machine's drift falls on both. The first half is warm-up. */
    private static void sideBySide(Runnable annotated, Runnable bare) {
        int rounds = 20;
        double[] ours = new double[rounds];
        double[] theirs = new double[rounds];
        for (int round = -rounds; round < rounds; round++) {
            ours[Math.max(round, 0)] = mean(annotated, 1000);
            theirs[Math.max(round, 0)] = mean(bare, 1000);
        }
        double ourMean = Arrays.stream(ours).average().orElseThrow();
        double theirMean = Arrays.stream(theirs).average().orElseThrow();
        report("@DistributedLock, one key", ourMean);
        report("RLock lock and unlock", theirMean);
        System.out.printf("ratio: %.2f%n", ourMean / theirMean);
    }

    private static void handOver(App app, Redis redis, Path file) throws IOException {
        try (Contender other = new Contender(redis.springProperties())) {
            for (int round = 0; round < 5; round++) {
                Files.writeString(file, "");
                HeldLock gate = app.acquire(LockRequest.of("shared", "turns"));
                var theirs = other.send("b " + file);
                await().until(() -> app.waiters("shared", "turns") == 1);
                long start = System.nanoTime();
                gate.close();
                int mine = Contender.takeTurns(app, file, 'a', 600);
                double micros = (System.nanoTime() - start) / 1e3 / 600;
                long changes = Pattern.compile("a+|b+")
                        .matcher(Files.readString(file))
                        .results()
                        .count();
                report(
                        "a turn on a hot key (%d : %s, %d hand-overs)".formatted(mine, Threads.join(theirs), changes),
                        micros);
            }
        }
    }

    private static void hung(Locked locked, RedisNode node) {
        node.freeze();
        try {
            Runnable refused =
                    () -> assertThatThrownBy(() -> locked.run("one")).isInstanceOf(LockUnavailableException.class);
            report("refusal while Redis hangs", median(refused, 5));
        } finally {
            node.thaw();
        }
    }

    private static double mean(Runnable call, int times) {
        long start = System.nanoTime();
        for (int i = 0; i < times; i++) {
            call.run();
        }
        return (System.nanoTime() - start) / 1e3 / times;
    }

    private static double median(Runnable call, int times) {
        return IntStream.range(0, times)
                .mapToDouble(i -> mean(call, 1))
                .sorted()
                .toArray()[times / 2];
    }

    private static void report(String what, double micros) {
        System.out.printf("%s: %.0f us%n", what, micros);
    }
}
