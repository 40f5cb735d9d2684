package dev.stockade.system.faults.nemesis;

import dev.stockade.system.faults.history.Injection.Reach;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;

/**
 * One way to hurt a shop. {@code strike} returns once it has stopped hurting, and throws if the fault did not really
 * happen. It mends nothing that the shop should mend by itself.
 */
public record Fault(String name, Reach reach, BiConsumer<Target, RandomGenerator> injection) {}
