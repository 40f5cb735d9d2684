package dev.stockade.system.faults;

import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.faults.check.Gaps;
import dev.stockade.system.faults.check.Violation;
import dev.stockade.system.faults.history.Injection;
import dev.stockade.system.faults.history.Op;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The figures of a run, as Markdown. */
record Report(Settings settings, List<Round.Result> rounds, Duration took) {

    record Gap(RedisTopology topology, Injection injection, Duration length) {}

    List<Gap> gaps() {
        var all = new ArrayList<Gap>();
        for (var round : rounds) {
            var gaps = new Gaps(round.history());
            round.history()
                    .injections()
                    .forEach(injection -> all.add(new Gap(round.topology(), injection, gaps.longestDuring(injection))));
        }
        return all;
    }

    String markdown() {
        var lines = new ArrayList<String>();
        lines.add("Seed %d, %d visits a second, %d min %d s in all, on %d %s cores and JDK %d."
                .formatted(
                        settings.seed(),
                        settings.visitsPerSecond(),
                        took.toMinutes(),
                        took.toSecondsPart(),
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.arch"),
                        Runtime.version().feature()));
        lines.add("");
        lines.addAll(head("", "All"));
        lines.add(count("Faults", round -> round.history().injections().size()));
        lines.add(count("Operations", round -> round.history().ops().size()));
        lines.add(count(
                "Operations with an unknown outcome",
                round -> round.history().ops().stream().filter(Op::unknown).count()));
        lines.add(count(
                "Orders acknowledged",
                round -> round.history().acknowledgements().size()));
        for (var kind : Violation.Kind.values()) {
            lines.add(count(
                    kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT),
                    round -> round.violations().stream()
                            .filter(violation -> violation.kind() == kind)
                            .count()));
        }
        lines.addAll(List.of("", "The longest time with no order accepted, in seconds:", ""));
        lines.addAll(head("Fault", "Times struck"));
        var gaps = gaps();
        gaps.stream()
                .map(gap -> gap.injection().fault())
                .distinct()
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .forEach(fault -> lines.add(longest(
                        fault,
                        gaps.stream()
                                .filter(gap -> gap.injection().fault().equals(fault))
                                .toList())));
        return String.join("\n", lines) + "\n";
    }

    private List<String> head(String first, String last) {
        return List.of(
                row(first, round -> round.topology().name().toLowerCase(Locale.ROOT), last),
                row("---", round -> "---:", "---:"));
    }

    private String count(String name, ToLongFunction<Round.Result> figure) {
        return row(
                name,
                round -> String.format(Locale.ROOT, "%,d", figure.applyAsLong(round)),
                String.format(
                        Locale.ROOT, "%,d", rounds.stream().mapToLong(figure).sum()));
    }

    private String longest(String fault, List<Gap> gaps) {
        return row(
                fault,
                round -> gaps.stream()
                        .filter(gap -> gap.topology() == round.topology())
                        .map(Gap::length)
                        .max(Comparator.naturalOrder())
                        .map(length -> String.format(Locale.ROOT, "%.1f", length.toMillis() / 1000.0))
                        .orElse(""),
                Integer.toString(gaps.size()));
    }

    private String row(String first, Function<Round.Result, String> cell, String last) {
        return Stream.of(Stream.of(first), rounds.stream().map(cell), Stream.of(last))
                .flatMap(cells -> cells)
                .collect(Collectors.joining(" | ", "| ", " |"));
    }
}
