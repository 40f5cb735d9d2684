package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What to measure and for how long, from the properties {@code benchmark.*}. docs/performance.md lists them. */
record Settings(
        List<Scenario> scenarios,
        Set<Trial> trials,
        int rounds,
        double seconds,
        double warmUpSeconds,
        double scale,
        boolean profile,
        boolean publish) {

    /** The measurements that do not take turns with the sides. */
    enum Trial {
        FROM_COLD,
        FIRST_SALE,
        LATENCY,
        STREAMS,
        QUEUE,
        LOOKALIKES,
        LARGE_SHOP,
        IMPORT,
        OVERLOAD,
        NOISY_CALLERS,
        PAYMENT_PAGES,
        THREE_INSTANCES
    }

    static Settings fromProperties() {
        List<String> known = Stream.concat(Stream.of(Scenario.values()), Stream.of(Trial.values()))
                .map(Settings::nameOf)
                .toList();
        List<String> chosen = List.of(property("only", String.join(",", known)).split(","));
        assertThat(chosen).as("benchmark.only").isSubsetOf(known);
        var trials = EnumSet.allOf(Trial.class);
        trials.removeIf(trial -> !chosen.contains(nameOf(trial)));
        var scenarios = EnumSet.allOf(Scenario.class);
        scenarios.removeIf(scenario -> !chosen.contains(nameOf(scenario)));
        // Trials are judged against these.
        if (!trials.isEmpty()) {
            scenarios.add(Scenario.HOT);
        }
        if (trials.contains(Trial.LATENCY)) {
            scenarios.add(Scenario.TEXTBOOK);
        }
        if (trials.contains(Trial.QUEUE)) {
            scenarios.add(Scenario.BARE_HOP);
        }
        return new Settings(
                Arrays.stream(Scenario.values()).filter(scenarios::contains).toList(),
                trials,
                Integer.parseInt(property("rounds", "5")),
                Double.parseDouble(property("seconds", "2.5")),
                Double.parseDouble(property("warm-up", "190")),
                Double.parseDouble(property("scale", "1")),
                Boolean.parseBoolean(property("profile", "false")),
                Boolean.parseBoolean(property("publish", "false")));
    }

    /** A trial's size. A scale below 1 checks quickly that the benchmark works. */
    int scaled(int size) {
        return Math.max(1, (int) (size * scale));
    }

    private static String nameOf(Enum<?> scenario) {
        return scenario.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String property(String name, String fallback) {
        return System.getProperty("benchmark." + name, fallback);
    }
}
