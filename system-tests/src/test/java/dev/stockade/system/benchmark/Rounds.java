package dev.stockade.system.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;

/** Each side's runs, taken in turns so that a drift of the machine falls on all of them alike. */
record Rounds(Map<Scenario, List<Run>> runs) {

    /** A side can make the JVM discard code that it compiled for another, so each is warmed more than once. */
    private static final int WARM_UP_PASSES = 2;

    private static final int FEW_CONNECTIONS = 4;

    static void warmUp(BenchmarkShop bench, List<Scenario> scenarios, double seconds) throws IOException {
        int shares = WARM_UP_PASSES
                * scenarios.stream().mapToInt(scenario -> scenario.warmUpShare).sum();
        for (int pass = 1; pass <= WARM_UP_PASSES; pass++) {
            for (Scenario scenario : scenarios) {
                Benchmark.progress(
                        "warm-up " + pass,
                        scenario.label,
                        scenario.run(bench, seconds * scenario.warmUpShare / shares));
            }
        }
    }

    /** Code that runs once for each batch would need many minutes of large batches to be compiled. */
    static void warmUpWithSmallBatches(BenchmarkShop bench, double seconds) throws IOException {
        Benchmark.progress(
                "warm-up",
                "Orders in small batches",
                bench.run(Checkouts.hot(bench), FEW_CONNECTIONS, seconds, new CompletableFuture<>()));
    }

    static Rounds measure(BenchmarkShop bench, List<Scenario> scenarios, Settings settings) throws IOException {
        var runs = new EnumMap<Scenario, List<Run>>(Scenario.class);
        for (int round = 1; round <= settings.rounds(); round++) {
            bench.sql.empty();
            for (Scenario scenario : scenarios) {
                Run run = scenario.run(bench, settings.seconds());
                runs.computeIfAbsent(scenario, first -> new ArrayList<>()).add(run);
                Benchmark.progress("round " + round, scenario.label, run);
            }
        }
        return new Rounds(runs);
    }

    /** The median, or NaN for a side that was not run. */
    double rate(Scenario scenario) {
        return median(of(scenario).stream().mapToDouble(Run::rate));
    }

    double cpuMicros(Scenario scenario, String program) {
        return median(of(scenario).stream().mapToDouble(run -> run.cpu().get(program) * 1e6 / run.successes()));
    }

    List<Run> of(Scenario scenario) {
        return runs.getOrDefault(scenario, List.of());
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
