package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Five times the hot rate that the rounds measured, and then half of that rate. */
final class Overload {
    private static final int TIMES = 5;
    private static final int SECONDS = 10;
    private static final int CONNECTIONS = 4_000;
    /** Nearly as many as a gateway keeps alive. */
    private static final int MORE_CONNECTIONS = 14_000;

    private Overload() {}

    static void measure(BenchmarkShop bench, Settings settings, Report report) throws IOException {
        double capacity = report.rounds.rate(Scenario.HOT);
        int seconds = settings.scaled(SECONDS);
        // No earlier load was refused or brought thousands of connections, so this one meets cold code.
        Answers first = flood(bench, TIMES * capacity, seconds, 1, CONNECTIONS);
        String heapsEarly = liveHeaps(bench);
        Answers later = flood(bench, TIMES * capacity, 2 * seconds, 2, MORE_CONNECTIONS);
        String heapsLate = liveHeaps(bench);
        Answers after = flood(bench, capacity / 2, seconds / 2.0, 3, CONNECTIONS);

        assertThat(first.and(later).asRun(201).statuses().keySet()).isSubsetOf(201, 503);
        report.target(
                "Orders placed in the first 10 s of an overload ÷ hot orders",
                first.only(answer -> answer.status() == 201).perSecond() / capacity,
                0.5,
                0.8);
        String load = "Overload at %,.0f orders/s".formatted(TIMES * capacity);
        report.figure("%s, the first %d s, on %,d connections".formatted(load, seconds, CONNECTIONS), summary(first));
        report.figure(
                "%s, %d s more, on %,d connections".formatted(load, 2 * seconds, MORE_CONNECTIONS), summary(later));
        report.figure(
                "Live heap of gateway, order-service and inventory-service after each",
                heapsEarly + " MiB; " + heapsLate + " MiB");
        report.figure("After the overload, at %,.0f orders/s".formatted(capacity / 2), summary(after));
    }

    private static Answers flood(BenchmarkShop bench, double perSecond, double seconds, long seed, int connections)
            throws IOException {
        return OpenLoop.flood(bench, Checkouts.hot(bench), perSecond, seconds, seed, connections);
    }

    private static String summary(Answers answers) {
        return String.join(
                "; ",
                part("placed", answers.only(answer -> answer.status() == 201)),
                part("`BUSY`", answers.only(Answers.Timed::busy)),
                part("`UNAVAILABLE`", answers.only(answer -> answer.status() == 503 && !answer.busy())));
    }

    private static String part(String outcome, Answers answers) {
        return answers.all().isEmpty()
                ? "none " + outcome
                : "%,.0f/s %s (%s)".formatted(answers.perSecond(), outcome, answers.latency());
    }

    private static String liveHeaps(BenchmarkShop bench) {
        return Stream.of("gateway", "order-service", "inventory-service")
                .map(service -> "%.0f".formatted(bench.liveHeapMebibytes(service)))
                .collect(Collectors.joining(", "));
    }
}
