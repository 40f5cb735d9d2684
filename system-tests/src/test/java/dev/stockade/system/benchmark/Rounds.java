package dev.stockade.system.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;

/** Each side's runs, taken in turns so that a drift of the machine falls on all of them alike. */
record Rounds(Map<Side, List<Run>> runs) {

    /** A side can make the JVM discard code that it compiled for another, so each is warmed more than once. */
    private static final int WARM_UP_PASSES = 2;

    private static final int FEW_CONNECTIONS = 4;

    static void warmUp(Rig rig, List<Side> sides, double seconds) throws IOException {
        int shares = WARM_UP_PASSES
                * sides.stream().mapToInt(side -> side.warmUpShare).sum();
        for (int pass = 1; pass <= WARM_UP_PASSES; pass++) {
            for (Side side : sides) {
                Benchmark.progress("warm-up " + pass, side.label, side.run(rig, seconds * side.warmUpShare / shares));
            }
        }
    }

    /** Code that runs once for each batch would need many minutes of large batches to be compiled. */
    static void warmUpWithSmallBatches(Rig rig, double seconds) throws IOException {
        Benchmark.progress(
                "warm-up",
                "Orders in small batches",
                rig.run(Checkouts.hot(rig), FEW_CONNECTIONS, seconds, new CompletableFuture<>()));
    }

    static Rounds measure(Rig rig, List<Side> sides, Settings settings) throws IOException {
        var runs = new EnumMap<Side, List<Run>>(Side.class);
        for (int round = 1; round <= settings.rounds(); round++) {
            rig.books.empty();
            for (Side side : sides) {
                Run run = side.run(rig, settings.seconds());
                runs.computeIfAbsent(side, first -> new ArrayList<>()).add(run);
                Benchmark.progress("round " + round, side.label, run);
            }
        }
        return new Rounds(runs);
    }

    /** The median, or NaN for a side that was not run. */
    double rate(Side side) {
        return median(of(side).stream().mapToDouble(Run::rate));
    }

    double cpuMicros(Side side, String program) {
        return median(of(side).stream().mapToDouble(run -> run.cpu().get(program) * 1e6 / run.successes()));
    }

    List<Run> of(Side side) {
        return runs.getOrDefault(side, List.of());
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
