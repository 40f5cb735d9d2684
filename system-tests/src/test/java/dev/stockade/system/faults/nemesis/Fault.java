package dev.stockade.system.faults.nemesis;

import dev.stockade.system.faults.history.Injection.Reach;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;

/**
 * One way to hurt a shop. {@code injection} returns once it has stopped hurting, and throws if the fault did not really
 * happen. It mends nothing that the shop should mend by itself.
 */
public record Fault(String name, Reach reach, BiConsumer<Target, RandomGenerator> injection) {

    /** Both at once, which together reach as far as {@code both}. */
    Fault with(Fault other, Reach both) {
        return new Fault(name + ", and " + other.name, both, (target, random) -> {
            var itsRandom = new Random(random.nextLong());
            var beside = CompletableFuture.runAsync(
                    () -> other.injection.accept(target, itsRandom), task -> new Thread(task).start());
            try {
                injection.accept(target, random);
            } finally {
                beside.join();
            }
        });
    }
}
