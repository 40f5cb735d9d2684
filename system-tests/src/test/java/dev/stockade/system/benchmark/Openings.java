package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.process.Folders;
import dev.stockade.system.Operator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;

/** A shop's first minutes: how soon it is ready, and how it serves its first crowd. */
final class Openings {
    private static final Duration FIRST_SALE_AFTER = Duration.ofMinutes(3);
    private static final int FIRST_SECONDS = 3;
    private static final int SECONDS_SHOWN = 5;
    private static final int UNITS = 1_000;

    /** Of a new shop's first sale. */
    record FirstSale(Run run) {
        void addTo(Report report) {
            double rate = run.bySecond().stream()
                    .limit(FIRST_SECONDS)
                    .mapToLong(Long::longValue)
                    .average()
                    .orElseThrow();
            report.target(
                    "First 3 s of a new shop's first sale ÷ hot orders",
                    rate / report.rounds.rate(Scenario.HOT),
                    0.6,
                    0.9);
            report.figure(
                    "Orders in each of that sale's first seconds",
                    run.bySecond().stream()
                                    .limit(SECONDS_SHOWN)
                                    .map("%,d"::formatted)
                                    .collect(Collectors.joining("; "))
                            + "; %,d failed".formatted(run.answers() - run.successes()));
        }
    }

    /** {@code secondStart} and {@code withoutArchives} are in seconds. */
    record FromCold(String drop, double secondStart, double withoutArchives) {
        void addTo(Report report) {
            report.ceiling(
                    "Time to ready on a second start ÷ a start as release 0.1 made it",
                    secondStart / withoutArchives,
                    0.65,
                    0.4);
            report.figure(
                    "Time to ready",
                    "%.1f s on a second start; %.1f s as release 0.1 started".formatted(secondStart, withoutArchives));
            report.figure("A whole drop, opening as soon as a new shop is ready", drop);
        }
    }

    private Openings() {}

    /** Nothing but the shop's own dry runs comes before it. */
    static FirstSale firstSale(BenchmarkShop bench, Settings settings) throws IOException {
        Instant opening = bench.readyAt.plusSeconds(settings.scaled((int) FIRST_SALE_AFTER.toSeconds()));
        String sale = bench.operator().newSale(Map.of("limitPerBuyer", 1_000, "opensAt", opening.toString()));
        Load load =
                Checkouts.orders(bench, sale, List.of(List.of(bench.operator().newProduct(sale, DirectSql.PLENTY))));
        Awaitility.await("the opening")
                .atMost(FIRST_SALE_AFTER.multipliedBy(2))
                .until(() -> Instant.now().isAfter(opening));
        Run run = bench.run(load, SECONDS_SHOWN);
        Benchmark.progress("opening", "First sale " + run.bySecond(), run);
        return new FirstSale(run);
    }

    static FromCold fromCold(BenchmarkShop bench, Settings settings) throws IOException {
        String drop = wholeDrop(bench, settings.scaled(Credentials.BUYERS), settings.scaled(UNITS));
        Path copies = bench.shop.dataFolder().resolve("services");
        Awaitility.await("the class archives")
                .atMost(Duration.ofMinutes(10))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> Files.exists(copies.resolve("inventory-service/classes.jsa")));
        Duration second = bench.shop.timeRestart(() -> {}, "");
        // As release 0.1 made every start: unpacked anew, with no archive, and the compiler at its usual priority.
        Duration without = bench.shop.timeRestart(
                () -> Folders.delete(copies), "-XX:ThreadPriorityPolicy=0 -XX:CompilerThreadPriority=-1");
        return new FromCold(drop, second.toMillis() / 1000.0, without.toMillis() / 1000.0);
    }

    /** Every buyer tries once, and then the winners' payments are reported. */
    private static String wholeDrop(BenchmarkShop bench, int buyers, int units) throws IOException {
        String sale = bench.operator().newSale(Map.of("limitPerBuyer", 1));
        String sku = bench.operator().newProduct(sale, units);
        var load = new Load(
                bench.shop.url(),
                Load.Sender.BUYERS,
                List.of(Checkouts.order(List.of(sku))),
                buyers,
                201,
                run -> bench.sql.assertOrders(run, sale, 1, "PENDING_PAYMENT"));
        Run rush = bench.run(load, 600);
        Benchmark.progress("drop", "Winners, in %.1f s".formatted(rush.seconds()), rush);
        Run payments = bench.run(Checkouts.paymentsOf(bench, sale), 600);
        assertThat(bench.operator().stock(sku)).isEqualTo(new Operator.Stock(0, 0, units));
        long soldOut = rush.statuses().getOrDefault(409, 0L);
        return "%.1f s until the last of %,d buyers had an answer: %,d orders, %,d `SOLD_OUT`, %,d others. The payments took %.1f s."
                .formatted(
                        rush.seconds(),
                        rush.answers(),
                        rush.successes(),
                        soldOut,
                        rush.answers() - rush.successes() - soldOut,
                        payments.seconds());
    }
}
