package dev.stockade.system.faults.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Strike;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The story's last new order is acknowledged at 505. */
class GapsTest {

    private final Story story = new Story();

    @Test
    void aGapCountsInItsWholeLengthThoughTheFaultWasShorter() {
        story.lapsingOrder("fay", 4_500);
        story.lapsingOrder("gus", 60_000);

        assertThat(longestBetween(1_000, 2_000)).isEqualTo(4_000);
    }

    @Test
    void aRetryThatFindsAnOldOrderDoesNotEndAGap() {
        story.answered(2_000, Story.buy("ann"), story.orders.get("ann"));
        story.lapsingOrder("fay", 4_500);

        assertThat(longestBetween(1_000, 4_505)).isEqualTo(4_000);
    }

    @Test
    void gapsBeforeTheFaultAreLeftOut() {
        story.lapsingOrder("fay", 9_000);
        story.lapsingOrder("gus", 9_300);

        assertThat(longestBetween(9_100, 9_200)).isEqualTo(300);
    }

    @Test
    void aShopThatNeverResumesIsSilentToTheEnd() {
        assertThat(longestBetween(1_000, 8_505)).isEqualTo(8_000);
    }

    @Test
    void aFaultIsNotChargedForTheSilenceThatTheNextOneCauses() {
        story.lapsingOrder("fay", 7_000);
        var first = new Strike("first", Strike.Reach.REDIS, 400, 600);
        var second = new Strike("second", Strike.Reach.EVERYTHING, 605, 6_605);
        var gaps = new Gaps(new History(story.history().ops(), List.of(first, second)));

        assertThat(gaps.longestDuring(first).toMillis()).isLessThanOrEqualTo(500);
        assertThat(gaps.longestDuring(second).toMillis()).isEqualTo(6_500);
    }

    private long longestBetween(long start, long end) {
        return new Gaps(story.history())
                .longestDuring(new Strike("fault", Strike.Reach.REDIS, start, end))
                .toMillis();
    }
}
