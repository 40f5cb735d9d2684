package dev.stockade.order.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.order.FakeServices;
import dev.stockade.order.OrderServiceTest;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

class OrdersTest extends OrderServiceTest {
    @Autowired
    private JdbcClient jdbc;

    @Test
    void anOrderOnlyMovesForward() {
        Hold held = newHold();
        Hold paid = FakeServices.confirmed(held, "ch");

        changes.record(
                Stream.of(held, paid, held)
                        .<HoldOutcome>map(HoldOutcome.Changed::new)
                        .toList(),
                List.of());
        stored(held);

        assertThat(orders.find(held.id())).contains(Order.of(paid, null));
    }

    @Test
    void everyFilterPagesNewestFirstWithNoGapOrRepeat() {
        var stored = Stream.generate(this::newHold)
                .limit(7)
                .map(each -> Order.of(FakeServices.confirmed(each, "ch"), null))
                .toList();
        orders.storeQuery(stored).read(jdbc);
        orders.storeQuery(List.of(Order.of(newHold(), null))).read(jdbc);
        for (var filter : List.of(
                new OrderFilter.Query(sku.toUpperCase(Locale.ROOT), "PAID", "", "", "", "", "", "").parse(),
                new OrderFilter.Query(sku, "PAID", "", "DROP", "false", "", "", "").parse(),
                new OrderFilter.Query("", "PAID", buyerId, "drop", "", "", "", "").parse(),
                new OrderFilter.Query("", "PAID", buyerId, "", "", "", "", "").parse(),
                new OrderFilter.Query(sku, "PAID", buyerId, "", "", "", "", "").parse())) {
            var listed = new ArrayList<Order>();
            String cursor = null;
            do {
                Page<Order> page = search.list(filter, Paging.of(cursor, "3"));
                listed.addAll(page.items());
                cursor = page.next();
            } while (cursor != null);
            assertThat(listed)
                    .containsExactlyInAnyOrderElementsOf(stored)
                    .isSortedAccordingTo(Comparator.comparing(Order::createdAt).reversed());
        }
    }
}
