package dev.stockade.system.faults.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Injection;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The story's last new order is acknowledged at 505. */
class GapsTest {

    private final HistoryBuilder builder = new HistoryBuilder();

    @Test
    void aGapCountsInItsWholeLengthThoughTheFaultWasShorter() {
        builder.lapsingOrder("fay", 4_500);
        builder.lapsingOrder("gus", 60_000);

        assertThat(longestBetween(1_000, 2_000)).isEqualTo(4_000);
    }

    @Test
    void aRetryThatFindsAnOldOrderDoesNotEndAGap() {
        builder.answered(2_000, HistoryBuilder.buy("ann"), builder.orders.get("ann"));
        builder.lapsingOrder("fay", 4_500);

        assertThat(longestBetween(1_000, 4_505)).isEqualTo(4_000);
    }

    @Test
    void gapsBeforeTheFaultAreLeftOut() {
        builder.lapsingOrder("fay", 9_000);
        builder.lapsingOrder("gus", 9_300);

        assertThat(longestBetween(9_100, 9_200)).isEqualTo(300);
    }

    @Test
    void aShopThatNeverResumesIsSilentToTheEnd() {
        assertThat(longestBetween(1_000, 8_505)).isEqualTo(8_000);
    }

    @Test
    void aFaultIsNotChargedForTheSilenceThatTheNextOneCauses() {
        builder.lapsingOrder("fay", 7_000);
        var first = new Injection("first", Injection.Reach.REDIS, 400, 600);
        var second = new Injection("second", Injection.Reach.EVERYTHING, 605, 6_605);
        var gaps = new Gaps(new History(builder.history().ops(), List.of(first, second)));

        assertThat(gaps.longestDuring(first).toMillis()).isLessThanOrEqualTo(500);
        assertThat(gaps.longestDuring(second).toMillis()).isEqualTo(6_500);
    }

    private long longestBetween(long start, long end) {
        return new Gaps(builder.history())
                .longestDuring(new Injection("fault", Injection.Reach.REDIS, start, end))
                .toMillis();
    }
}
