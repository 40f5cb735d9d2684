package dev.stockade.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.faults.check.Violation;
import dev.stockade.system.faults.history.Injection;
import dev.stockade.system.faults.nemesis.Fault;
import dev.stockade.system.faults.nemesis.Schedule;
import dev.stockade.system.faults.nemesis.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The four promises, through every fault. */
class FaultDrill {

    private static final Path OUTPUT = Path.of("target", "faults");
    private static final Duration LONGEST_GAP = Duration.ofSeconds(5);
    private static final Duration LONGEST_GAP_IN_A_FREEZE = Duration.ofSeconds(2);
    private static final int SHOWN_OF_EACH_KIND = 5;

    private final Settings settings = Settings.read();

    @Test
    void thePromisesHold() throws Exception {
        Instant start = Instant.now();
        Files.createDirectories(OUTPUT);
        var rounds = new ArrayList<Round.Result>();
        for (RedisTopology topology : settings.topologies()) {
            List<Fault> faults = faultsFor(topology);
            var round = new Round(Target.on(topology), settings).run(faults);
            round.history().write(OUTPUT.resolve(topology.name().toLowerCase(Locale.ROOT) + ".jsonl"));
            rounds.add(round);
        }
        var report = new Report(settings, rounds, Duration.between(start, Instant.now()));
        Files.writeString(OUTPUT.resolve("report.md"), report.markdown());
        System.out.println("\n" + report.markdown());

        assertThat(firstViolations(rounds))
                .as("violations, whose histories are in %s", OUTPUT.toAbsolutePath())
                .isEmpty();
        // The long run is a measurement, and has the machine to itself. A short round may be sharing it.
        if (settings.isLong()) {
            assertThat(report.gaps())
                    .filteredOn(gap -> gap.injection().reach() != Injection.Reach.EVERYTHING)
                    .filteredOn(gap -> gap.length()
                                    .compareTo(
                                            gap.injection().fault().startsWith("inventory-service frozen")
                                                    ? LONGEST_GAP_IN_A_FREEZE
                                                    : LONGEST_GAP)
                            >= 0)
                    .as("faults that stopped orders for too long")
                    .isEmpty();
        }
    }

    private List<Fault> faultsFor(RedisTopology topology) {
        var scheduled = settings.isLong()
                ? Schedule.longRound(topology, settings.seed())
                : Schedule.shortRound(topology, settings.seed());
        var chosen = scheduled.stream()
                .filter(fault -> settings.only().matcher(fault.name()).find())
                .toList();
        assertThat(chosen).as("faults that match faults.only").isNotEmpty();
        return chosen;
    }

    private static String firstViolations(List<Round.Result> rounds) {
        return rounds.stream()
                .flatMap(round ->
                        round.violations().stream().collect(Collectors.groupingBy(Violation::kind)).values().stream()
                                .flatMap(ofOneKind -> ofOneKind.stream().limit(SHOWN_OF_EACH_KIND))
                                .map(violation -> "%n%s, %s: %s"
                                        .formatted(round.topology(), violation.kind(), violation.detail())))
                .collect(Collectors.joining());
    }
}
