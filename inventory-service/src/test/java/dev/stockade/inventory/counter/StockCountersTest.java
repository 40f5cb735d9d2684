package dev.stockade.inventory.counter;

import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.stock.StockLevel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StockCountersTest {

    private final StockCounters counters = bean(StockCounters.class);
    private final String product = unique("product");

    @Test
    void aProductWithNoCounterIsUnknownAndGivesNothing() {
        assertThat(counters.deduct("a", Map.of(product, List.of(1)))).containsEntry(product, List.of(false));
        assertThat(counters.peek(Set.of(product))).isEmpty();
    }

    @Test
    void deductsEveryClaimThatStillFits() {
        counters.publish(List.of(new StockLevel(product, 5, 1)));
        assertThat(counters.deduct("a", Map.of(product, List.of(3, 3, 2, 1))))
                .containsEntry(product, List.of(true, false, true, false));
        assertThat(counters.peek(Set.of(product))).containsEntry(product, 0);
    }

    @Test
    void aResentDeductionGetsTheSameReplyAndTakesNothingMore() {
        counters.publish(List.of(new StockLevel(product, 3, 1)));
        var claims = Map.of(product, List.of(2, 2));
        assertThat(counters.deduct("a", claims)).isEqualTo(counters.deduct("a", claims));
        assertThat(counters.peek(Set.of(product))).containsEntry(product, 1);
    }

    @Test
    void theLargestStockStaysAWholeNumber() {
        counters.publish(List.of(new StockLevel(product, 1_000_000_000, 1)));
        counters.deduct("a", Map.of(product, List.of(10_000)));
        assertThat(counters.peek(Set.of(product))).containsEntry(product, 999_990_000);
    }

    @Test
    void publishingCountsCorrectionsAndNeverGoesBackInTime() {
        assertThat(counters.publish(List.of(new StockLevel(product, 5, 2)))).isOne();
        assertThat(counters.publish(List.of(new StockLevel(product, 5, 3)))).isZero();
        assertThat(counters.publish(List.of(new StockLevel(product, 9, 2)))).isZero();
        assertThat(counters.peek(Set.of(product))).containsEntry(product, 5);
    }
}
