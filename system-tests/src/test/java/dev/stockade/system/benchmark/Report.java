package dev.stockade.system.benchmark;

import static dev.stockade.system.benchmark.Scenario.BARE_HOP;
import static dev.stockade.system.benchmark.Scenario.HOT;
import static dev.stockade.system.benchmark.Scenario.READS;
import static dev.stockade.system.benchmark.Scenario.REFUSALS;
import static dev.stockade.system.benchmark.Scenario.TEXTBOOK;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results, as the Markdown of docs/results/benchmark.md. What was not measured is left out. */
final class Report {

    private static final List<String> PROGRAMS =
            List.of("gateway", "order-service", "inventory-service", "postgres", "redis", BenchmarkShop.GENERATOR);

    final Rounds rounds;
    private final String conditions;
    private final List<String> targets = new ArrayList<>();
    private final List<String> figures = new ArrayList<>();

    Report(String conditions, Rounds rounds) {
        this.conditions = conditions;
        this.rounds = rounds;
        target("Hot orders ÷ textbook", ratio(HOT, TEXTBOOK), 9, 13);
        target("Hot orders ÷ bare hop", ratio(HOT, BARE_HOP), 0.85, 1.2);
        for (Scenario scenario : List.of(Scenario.SPREAD, Scenario.THREE_LINES, Scenario.PAYMENTS)) {
            target(
                    scenario.label + " ÷ hot orders",
                    ratio(scenario, HOT),
                    scenario == Scenario.THREE_LINES ? 0.6 : 0.7,
                    0.9);
        }
        target(Scenario.PRESALE.label + " ÷ hot orders", ratio(Scenario.PRESALE, HOT), 0.8, Double.NaN);
        target("Refusals ÷ hot orders", ratio(REFUSALS, HOT), 1, Double.NaN);
        target("Refusals ÷ bare hop", ratio(REFUSALS, BARE_HOP), 1.4, 3);
        target(Scenario.FAR_DATABASE.label + " ÷ without", ratio(Scenario.FAR_DATABASE, HOT), 0.8, 0.95);
        target("The same on 512 connections", ratio(Scenario.FAR_DATABASE_CROWD, Scenario.HOT_CROWD), 0.8, 0.95);
        target("Product reads ÷ bare hop", ratio(READS, BARE_HOP), 3, 4);
        target("Listing reads ÷ bare hop", ratio(Scenario.LISTING_READS, BARE_HOP), 3, Double.NaN);
    }

    /** NaN stands for a ratio that was not measured, or for no bound. */
    void target(String name, double ratio, double floor, double aim) {
        if (!Double.isNaN(ratio)) {
            targets.add(row(name, "%.2f".formatted(ratio), verdict(floor, ratio >= floor), verdict(aim, ratio >= aim)));
        }
    }

    /** For a ratio that should be low. */
    void ceiling(String name, double ratio, double most, double aim) {
        targets.add(row(
                name, "%.2f".formatted(ratio), "at most " + verdict(most, ratio <= most), verdict(aim, ratio <= aim)));
    }

    void figure(String name, String value) {
        System.out.println(name + ": " + value);
        figures.add(row(name, value));
    }

    /** What the lock and Lua buy or cost. */
    void effectOfRedis(String instances, Rounds of) {
        double with = of.rate(HOT);
        double without = of.rate(Scenario.WITHOUT_REDIS);
        if (!Double.isNaN(with / without)) {
            figure(
                    "Hot orders with Redis ÷ without, " + instances,
                    "%.2f (%,.0f/s and %,.0f/s)".formatted(with / without, with, without));
        }
    }

    String markdown() {
        return conditions + "\n"
                + table("Rates", row("Load", "Path", "Successes/s", "Lowest to highest", "Other answers"), rates())
                + table("Ratios", row("Ratio", "Measured", "Floor", "Aim"), targets)
                + table("Other figures", row("Figure", "Measured"), figures)
                + table("CPU microseconds per success", row("Load", String.join(" | ", PROGRAMS), "All"), cpu());
    }

    private List<String> rates() {
        return rounds.runs().keySet().stream()
                .map(scenario -> {
                    var runs = rounds.of(scenario);
                    var range = runs.stream().mapToDouble(Run::rate).summaryStatistics();
                    double successes = runs.stream().mapToLong(Run::successes).sum();
                    double answers = runs.stream().mapToLong(Run::answers).sum();
                    return row(
                            scenario.label,
                            scenario.kind.label,
                            "%,.0f".formatted(rounds.rate(scenario)),
                            "%,.0f to %,.0f".formatted(range.getMin(), range.getMax()),
                            successes == answers ? "none" : "%.2f%%".formatted(100 - 100 * successes / answers));
                })
                .toList();
    }

    private List<String> cpu() {
        return rounds.runs().keySet().stream()
                .filter(scenario -> scenario.kind != Scenario.Kind.DIRECT)
                .map(scenario -> row(
                        scenario.label,
                        PROGRAMS.stream()
                                .map(program -> "%,.0f".formatted(rounds.cpuMicros(scenario, program)))
                                .collect(Collectors.joining(" | ")),
                        "%,.0f".formatted(cpuMicros(scenario))))
                .toList();
    }

    private double cpuMicros(Scenario scenario) {
        return PROGRAMS.stream()
                .mapToDouble(program -> rounds.cpuMicros(scenario, program))
                .sum();
    }

    private double ratio(Scenario scenario, Scenario other) {
        return rounds.rate(scenario) / rounds.rate(other);
    }

    private static String verdict(double bound, boolean met) {
        return Double.isNaN(bound) ? "" : bound + (met ? ", met" : ", not met");
    }

    private static String table(String title, String head, List<String> rows) {
        String rule = head.replaceAll("[^|\n]+", "---");
        return rows.isEmpty() ? "" : "\n### " + title + "\n\n" + head + rule + String.join("", rows);
    }

    private static String row(String... cells) {
        return Stream.of(cells).collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
