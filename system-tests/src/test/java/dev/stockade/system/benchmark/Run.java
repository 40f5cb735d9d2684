package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;

/** What one load brought: answers by status, those below 500 by second, and each program's CPU seconds. */
record Run(int success, double seconds, Map<Integer, Long> statuses, List<Long> bySecond, Map<String, Double> cpu) {

    long successes() {
        return statuses.getOrDefault(success, 0L);
    }

    long answers() {
        return statuses.values().stream().mapToLong(Long::longValue).sum();
    }

    double rate() {
        return successes() / seconds;
    }

    /** Only a 5xx leaves an outcome unknown, so with none the stores must hold exactly the successes. */
    void assertStored(String what, long stored) {
        long unknown = statuses.entrySet().stream()
                .filter(count -> count.getKey() >= 500)
                .mapToLong(Map.Entry::getValue)
                .sum();
        assertThat(stored).as("%s, after the answers %s", what, statuses).isBetween(successes(), successes() + unknown);
    }
}
