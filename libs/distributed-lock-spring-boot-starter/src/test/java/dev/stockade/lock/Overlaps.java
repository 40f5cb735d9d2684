package dev.stockade.lock;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** A seeded crowd that asks for overlapping sets of keys, in every mode, and fails if two conflicting holders meet. */
final class Overlaps {

    private static final int KEYS = 24;
    private static final int WRITER = 1000;

    private Overlaps() {}

    static void run(App app, String name) {
        AtomicIntegerArray inside = new AtomicIntegerArray(KEYS);
        Threads.runAll(8, seed -> {
            Random random = new Random(seed);
            for (int round = 0; round < 30; round++) {
                int[] keys =
                        random.ints(1 + random.nextInt(12), 0, KEYS).distinct().toArray();
                boolean writes = random.nextInt(3) > 0;
                int weight = writes ? WRITER : 1;
                var request = LockRequest.of(
                                name,
                                Arrays.stream(keys).mapToObj(key -> "k" + key).toList())
                        .withMode(writes ? LockMode.WRITE : LockMode.READ)
                        .withFair(random.nextBoolean());
                try (HeldLock lock = app.acquire(request)) {
                    for (int key : keys) {
                        assertThat(inside.getAndAdd(key, weight)).isLessThan(writes ? 1 : WRITER);
                    }
                    assertThat(lock.isHeld()).isTrue();
                    Arrays.stream(keys).forEach(key -> inside.addAndGet(key, -weight));
                }
            }
        });
    }
}
