package dev.stockade.system.faults.workload;

import dev.stockade.system.faults.history.History;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** Something that people or systems do with a shop. It records what it hears, and judges none of it. */
public interface Workload {

    /** One caller's steps, chosen by the generator. {@code weight} is its share of all visits. */
    record Visit(int weight, Consumer<RandomGenerator> steps) {}

    List<Visit> visits();

    /** Last requests to the healed shop, made after its final state was read. */
    void finish(History soFar);
}
