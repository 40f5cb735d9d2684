package dev.stockade.order.book;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.order.Neighbours;
import dev.stockade.order.OrderServiceTest;
import dev.stockade.order.inventory.Reservation;
import dev.stockade.web.Page;
import dev.stockade.web.Paging;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrdersTest extends OrderServiceTest {

    @Test
    void anOrderOnlyMovesForward() {
        Reservation held = newReservation();
        var paid = Neighbours.paid(held).toEntry();
        orders.store(List.of(held.toEntry(), paid, held.toEntry()));
        orders.store(List.of(held.toEntry()));
        assertThat(orders.find(held.id())).contains(paid.order());
    }

    @Test
    void everyFilterPagesNewestFirstWithNoGapOrRepeat() {
        var stored = Stream.generate(this::newReservation)
                .limit(7)
                .map(each -> Neighbours.paid(each).toEntry())
                .toList();
        orders.store(stored);
        orders.store(List.of(newReservation().toEntry()));
        for (var filter : List.of(
                OrderFilter.parse(sku.toUpperCase(Locale.ROOT), "PAID", "", "", ""),
                OrderFilter.parse(sku, "PAID", "", "DROP", "false"),
                OrderFilter.parse("", "PAID", buyerId, "drop", ""),
                OrderFilter.parse("", "PAID", buyerId, "", ""),
                OrderFilter.parse(sku, "PAID", buyerId, "", ""))) {
            var listed = new ArrayList<Order>();
            String cursor = null;
            do {
                Page<Order> page = orders.list(filter, Paging.of(cursor, "3"));
                listed.addAll(page.items());
                cursor = page.next();
            } while (cursor != null);
            assertThat(listed)
                    .containsExactlyInAnyOrderElementsOf(
                            stored.stream().map(Orders.Entry::order).toList())
                    .isSortedAccordingTo(Comparator.comparing(Order::createdAt).reversed());
        }
    }
}
