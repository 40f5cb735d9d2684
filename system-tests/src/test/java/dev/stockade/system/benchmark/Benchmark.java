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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The benchmark that docs/performance.md describes. It fails on a wrong count, and never on a slow one. */
class Benchmark {

    private static final Path OUTPUT = Path.of("target", "benchmark").toAbsolutePath();
    private static final Path DOCS = RunningShop.ROOT.resolve("docs");
    private static final String RESULTS_START = "<!-- The benchmark writes from here -->\n";
    private static final String RESULTS_END = "<!-- to here. -->\n";
    private static final int START_UP_SECONDS = 20;

    private final Settings settings = Settings.fromProperties();

    @Test
    void measure() throws Exception {
        assertThat(Commands.onPath("wrk")).as("wrk, on the PATH").isPresent();
        Locale.setDefault(Locale.ROOT);
        Files.createDirectories(OUTPUT);
        var firstSeconds = new LinkedHashMap<String, String>();
        if (chosen(Trial.START_UP)) {
            try (var rig = new Rig(1)) {
                firstSeconds.put("as soon as the shop is ready", firstSeconds(rig));
            }
        }
        Report report;
        try (var rig = new Rig(1)) {
            long opened = System.nanoTime();
            rig.awaitRehearsal();
            if (chosen(Trial.START_UP)) {
                firstSeconds.put(
                        "after the rehearsal, which took %.0f s".formatted((System.nanoTime() - opened) / 1e9),
                        firstSeconds(rig));
            }
            report = measureSides(rig);
            firstSeconds.forEach(
                    (when, rates) -> report.figure("Hot orders in a shop's first seconds, " + when, rates));
            try {
                runTrials(rig, report);
            } finally {
                write(report);
            }
        }
        if (chosen(Trial.THREE_INSTANCES)) {
            // The warm-up does its work sooner, and it must not resume between the rounds.
            try (var rig = new Rig(3, "-Dstockade.rehearsal-checkouts=0")) {
                var sides = List.of(Side.HOT, Side.WITHOUT_REDIS);
                Rounds.warmUp(rig, sides, settings.warmUpSeconds());
                report.effectOfRedis("three instances", Rounds.measure(rig, sides, settings));
            }
        }
        write(report);
        System.out.println("\n" + report.markdown());
        if (settings.publish()) {
            publish(report);
        }
    }

    private Report measureSides(Rig rig) throws IOException {

        Rounds.warmUpWithSmallBatches(rig, settings.warmUpSeconds() / 2);
        Rounds.warmUp(rig, settings.sides(), settings.warmUpSeconds());
        profile(rig, "JFR.start name=benchmark settings=profile");
        var report = new Report(conditions(rig), Rounds.measure(rig, settings.sides(), settings));
        profile(rig, "JFR.stop name=benchmark filename=" + OUTPUT + "/SERVICE.jfr");

        report.effectOfRedis("one instance", report.rounds);
        return report;
    }

    private void runTrials(Rig rig, Report report) throws IOException {
        var programs = rig.programs();
        if (chosen(Trial.LATENCY)) {
            FixedRate.measure(rig, settings, report);
        }
        if (chosen(Trial.STREAMS)) {
            OpenStreams.measure(rig, settings, report);
        }
        if (chosen(Trial.QUEUE)) {
            WaitingCrowd.measure(rig, settings, report);
        }
        if (chosen(Trial.OVERLOAD)) {
            Overload.measure(rig, settings, report);
        }
        if (chosen(Trial.NOISY_CALLERS)) {
            NoisyCallers.measure(rig, settings, report);
        }
        if (chosen(Trial.LARGE_SHOP)) {
            LargeShop.measure(rig, settings, report);
        }
        if (chosen(Trial.IMPORT)) {
            ImportBesideSale.measure(rig, settings, report);
        }
        assertThat(rig.programs())
                .as("the processes, of which none may run out of heap and be restarted")
                .isEqualTo(programs);
        for (String service : List.of("order-service", "inventory-service")) {
            assertThat(rig.shop.metric(service, "stockade_audit_findings"))
                    .as("findings of %s's continuous audit", service)
                    .isZero();
        }
    }

    private boolean chosen(Trial trial) {
        return settings.trials().contains(trial);
    }

    private void profile(Rig rig, String command) {
        if (settings.profile()) {
            for (String service : List.of("gateway", "order-service", "inventory-service")) {
                Rig.jcmd(rig.shop.processes(service).get(0).pid(), command.replace("SERVICE", service));
            }
        }
    }

    private String firstSeconds(Rig rig) throws IOException {
        Run run = Side.HOT.run(rig, Math.max(2, settings.scaled(START_UP_SECONDS)));
        return IntStream.of(1, 2, 3, 5, 10, START_UP_SECONDS)
                        .filter(second -> second < run.bySecond().size())
                        .mapToObj(second -> "second %d: %,d"
                                .formatted(second, run.bySecond().get(second - 1)))
                        .collect(Collectors.joining("; "))
                + "; %,d failed".formatted(run.answers() - run.successes());
    }

    private String conditions(Rig rig) {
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
                rig.books.column("show server_version").get(0).split(" ", 2)[0],
                rig.redis().call("INFO", "server").replaceAll("(?s).*redis_version:(\\S+).*", "$1"),
                settings.rounds(),
                settings.seconds(),
                1.5 * settings.warmUpSeconds()).strip();
    }

    private static void write(Report report) throws IOException {
        Files.writeString(OUTPUT.resolve("results.md"), report.markdown());
        Files.writeString(OUTPUT.resolve("performance.svg"), Chart.of(report.rounds));
    }

    private static void publish(Report report) throws IOException {
        Path page = DOCS.resolve("performance.md");
        String text = Files.readString(page);
        assertThat(text).containsSubsequence(RESULTS_START, RESULTS_END);
        Files.writeString(
                page,
                text.substring(0, text.indexOf(RESULTS_START) + RESULTS_START.length())
                        + "\n![Each load's median rate](performance.svg)\n\n" + report.markdown() + "\n"
                        + text.substring(text.indexOf(RESULTS_END)));
        Files.writeString(DOCS.resolve("performance.svg"), Chart.of(report.rounds));
    }

    static void progress(String stage, String load, Run run) {
        long uptime = ManagementFactory.getRuntimeMXBean().getUptime() / 1000;
        System.out.printf("%4d s  %-10s %-44s %,7.0f/s  %s%n", uptime, stage, load, run.rate(), run.statuses());
    }
}
