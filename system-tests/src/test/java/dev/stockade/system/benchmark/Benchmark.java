package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.OperatingSystemMXBean;
import dev.stockade.launcher.process.Commands;
import dev.stockade.system.RunningShop;
import dev.stockade.system.benchmark.Settings.Trial;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** The benchmark that docs/performance.md describes. It fails on a wrong count, and never on a slow one. */
class Benchmark {

    private static final Path OUTPUT = Path.of("target", "benchmark").toAbsolutePath();
    private static final Path PUBLISHED = RunningShop.ROOT.resolve("docs/results");
    private static final String NO_DRY_RUNS = "-Dstockade.warm-up-buyers=0";

    private final Settings settings = Settings.fromProperties();

    @Test
    void measure() throws Exception {
        assertThat(Commands.onPath("wrk")).as("wrk, on the PATH").isPresent();
        Locale.setDefault(Locale.ROOT);
        Files.createDirectories(OUTPUT);
        Openings.FromCold fromCold = null;
        if (chosen(Trial.FROM_COLD)) {
            try (var bench = new BenchmarkShop(1)) {
                fromCold = Openings.fromCold(bench, settings);
            }
        }
        Report report;
        // Otherwise the shop's own dry run would go on between the loads.
        try (var bench = chosen(Trial.FIRST_SALE) ? new BenchmarkShop(1) : new BenchmarkShop(1, NO_DRY_RUNS)) {
            var firstSale = chosen(Trial.FIRST_SALE) ? Openings.firstSale(bench, settings) : null;
            Awaitility.await("the end of the dry runs")
                    .atMost(Duration.ofMinutes(10))
                    .until(() -> !bench.shop.isPlayingADryRun());
            report = measureScenarios(bench);
            if (firstSale != null) {
                firstSale.addTo(report);
            }
            if (fromCold != null) {
                fromCold.addTo(report);
            }
            try {
                runTrials(bench, report);
            } finally {
                write(report);
            }
        }
        if (chosen(Trial.PAYMENT_PAGES)) {
            PaymentPages.measure(settings, report);
        }
        if (chosen(Trial.THREE_INSTANCES)) {

            try (var bench = new BenchmarkShop(3, NO_DRY_RUNS)) {
                var scenarios = List.of(Scenario.HOT, Scenario.WITHOUT_REDIS);
                Rounds.warmUp(bench, scenarios, settings.warmUpSeconds());
                report.effectOfRedis("three instances", Rounds.measure(bench, scenarios, settings));
            }
        }
        write(report);
        System.out.println("\n" + report.markdown());
        if (settings.publish()) {
            publish(report);
        }
    }

    private Report measureScenarios(BenchmarkShop bench) throws IOException {

        Rounds.warmUpWithSmallBatches(bench, settings.warmUpSeconds() / 2);
        Rounds.warmUp(bench, settings.scenarios(), settings.warmUpSeconds());
        profile(bench, "JFR.start name=benchmark settings=profile");
        var report = new Report(conditions(bench), Rounds.measure(bench, settings.scenarios(), settings));
        profile(bench, "JFR.stop name=benchmark filename=" + OUTPUT + "/SERVICE.jfr");

        report.effectOfRedis("one instance", report.rounds);
        Catalog.addPictureReads(bench, report);
        if (!bench.databaseLink.meanDelay().isZero()) {
            report.figure(
                    "The delay that the relay to PostgreSQL added each way",
                    "%.2f ms on average"
                            .formatted(bench.databaseLink.meanDelay().toNanos() / 1e6));
        }
        return report;
    }

    private void runTrials(BenchmarkShop bench, Report report) throws IOException {
        var programs = bench.programs();
        if (chosen(Trial.LATENCY)) {
            FixedRate.measure(bench, settings, report);
        }
        if (chosen(Trial.STREAMS)) {
            OpenStreams.measure(bench, settings, report);
        }
        if (chosen(Trial.QUEUE)) {
            WaitingCrowd.measure(bench, settings, report);
        }
        if (chosen(Trial.LOOKALIKES)) {
            FairAccess.measureLookalikes(bench, settings, report);
        }
        if (chosen(Trial.OVERLOAD)) {
            Overload.measure(bench, settings, report);
        }
        if (chosen(Trial.NOISY_CALLERS)) {
            NoisyCallers.measure(bench, settings, report);
        }
        if (chosen(Trial.LARGE_SHOP)) {
            LargeShop.measure(bench, settings, report);
        }
        if (chosen(Trial.IMPORT)) {
            ImportBesideSale.measure(bench, settings, report);
            Catalog.importFromShopify(bench, settings, report);
        }
        assertThat(bench.programs())
                .as("the processes, of which none may run out of heap and be restarted")
                .isEqualTo(programs);
        for (String service : List.of("order-service", "inventory-service")) {
            assertThat(bench.shop.metric(service, "stockade_audit_findings"))
                    .as("findings of %s's continuous audit", service)
                    .isZero();
        }
    }

    private boolean chosen(Trial trial) {
        return settings.trials().contains(trial);
    }

    private void profile(BenchmarkShop bench, String command) {
        if (settings.profile()) {
            for (String service : List.of("gateway", "order-service", "inventory-service")) {
                BenchmarkShop.jcmd(bench.shop.processes(service).get(0).pid(), command.replace("SERVICE", service));
            }
        }
    }

    private String conditions(BenchmarkShop bench) {
        var machine = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return """
                Measured on %d %s cores with %d GiB, shared by every process and the load generator, under %s,
                JDK %s, PostgreSQL %s and Redis %s. Medians of %d rounds of %.1f s, after %.0f s of warm-up.
                """.formatted(
                machine.getAvailableProcessors(),
                machine.getArch(),
                Math.round(machine.getTotalMemorySize() / (double) (1 << 30)),
                machine.getName(),
                System.getProperty("java.version"),
                bench.sql.column("show server_version").get(0).split(" ", 2)[0],
                bench.redis().call("INFO", "server").replaceAll("(?s).*redis_version:(\\S+).*", "$1"),
                settings.rounds(),
                settings.seconds(),
                1.5 * settings.warmUpSeconds()).strip();
    }

    private static void write(Report report) throws IOException {
        Files.writeString(OUTPUT.resolve("results.md"), report.markdown());
        Files.writeString(OUTPUT.resolve("performance.svg"), Chart.of(report.rounds));
    }

    private static void publish(Report report) throws IOException {
        Files.writeString(PUBLISHED.resolve("benchmark.md"), """
                # The benchmark's results

                The benchmark writes this page. [Performance](../performance.md) says how each figure is measured, and what it means.

                ![Each load's median rate](performance.svg)

                """ + report.markdown());
        Files.writeString(PUBLISHED.resolve("performance.svg"), Chart.of(report.rounds));
    }

    static void progress(String stage, String load, Run run) {
        long uptime = ManagementFactory.getRuntimeMXBean().getUptime() / 1000;
        System.out.printf("%4d s  %-10s %-44s %,7.0f/s  %s%n", uptime, stage, load, run.rate(), run.statuses());
    }
}
