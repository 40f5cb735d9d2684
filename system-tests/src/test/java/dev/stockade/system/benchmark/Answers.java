package dev.stockade.system.benchmark;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What an {@link OpenLoop} was answered, in the seconds from its first request to its last answer. */
record Answers(double seconds, List<Timed> all) {
    /** Timed from when the request was due, so that a sender which falls behind cannot flatter the shop. */
    record Timed(int status, boolean busy, double millis) {}

    static final Answers NONE = new Answers(0, List.of());

    Answers and(Answers more) {
        return new Answers(
                seconds + more.seconds,
                Stream.concat(all.stream(), more.all.stream()).toList());
    }

    Answers only(Predicate<Timed> kind) {
        return new Answers(seconds, all.stream().filter(kind).toList());
    }

    double perSecond() {
        return all.size() / seconds;
    }

    double percentile(int percent) {
        return all.stream()
                .mapToDouble(Timed::millis)
                .sorted()
                .skip(Math.max(0, (long) Math.ceil(all.size() * percent / 100.0) - 1))
                .findFirst()
                .orElse(Double.NaN);
    }

    String latency() {
        return "p50 %,.1f ms, p99 %,.1f ms".formatted(percentile(50), percentile(99));
    }

    Run asRun(int success) {
        return new Run(
                success, seconds, all.stream().collect(groupingBy(Timed::status, counting())), List.of(), Map.of());
    }
}
