package dev.stockade.order.checkout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.contracts.CartContents;
import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldSync;
import dev.stockade.contracts.Item;
import dev.stockade.order.Neighbours;
import dev.stockade.order.OrderServiceTest;
import dev.stockade.order.book.Order;
import dev.stockade.order.book.OrderFilter;
import dev.stockade.order.book.Outcome;
import dev.stockade.web.Paging;
import dev.stockade.web.servlet.Buyer;
import dev.stockade.web.servlet.Deadline;
import dev.stockade.web.servlet.IdempotencyKey;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class CheckoutTest extends OrderServiceTest {

    private static final OrderForm CART = new OrderForm(null, "v1", null, null);

    @Autowired
    private Checkout checkout;

    @BeforeEach
    void fillTheCart() {
        neighbours.carts.put(buyerId, new CartContents("v1", List.of(new Item(sku, 1))));
    }

    @Test
    void anOrderIsStoredAndItsCartClearedBeforeTheBuyerHearsOfIt() {
        assertThat(place("key", CART)).isEqualTo("Accepted");
        assertThat(storedOrders()).hasSize(1);
        assertThat(neighbours.carts.get(buyerId).lines()).isEmpty();
    }

    @Test
    void aWinnersRetryWinsAlthoughTheCartHasChangedOrIsOutOfReach() {
        place("key", CART);
        assertThat(place("key", CART)).isEqualTo("Accepted");
        assertThat(place("other key", CART)).isEqualTo("CART_CHANGED");
        assertThat(place("other key", new OrderForm(null, "cleared", null, null)))
                .isEqualTo("CART_EMPTY");
        assertThat(place("key", new OrderForm(null, "cleared", null, null))).isEqualTo("KEY_REUSED");

        neighbours.buyersWithCartsDown.add(buyerId);
        assertThat(place("key", CART)).isEqualTo("Accepted");
        assertThatThrownBy(() -> place("other key", CART)).hasMessageStartingWith("UNAVAILABLE");
        neighbours.buyersWithCartsDown.remove(buyerId);
    }

    @Test
    void aReservationWhoseAnswerWasLostBecomesAnOrderWithNoRetry() {
        neighbours.buyersWhoseAnswerIsLost.add(buyerId);
        assertThatThrownBy(() -> place("key", CART)).hasMessageStartingWith("UNAVAILABLE");
        await().until(() -> !neighbours.hasUnconfirmed(buyerId));
        assertThat(storedOrders()).hasSize(1);
        assertThat(neighbours.carts.get(buyerId).lines()).isEmpty();
    }

    @Test
    void aPaymentDoesNotConfirmACartThatIsStillToClear() {
        place("key", CART);
        await().until(() -> !neighbours.hasUnconfirmed(buyerId));
        Hold placed = neighbours.ledger.get(storedOrders().get(0).id());
        fillTheCart();
        neighbours.buyersWithCartsDown.add(buyerId);
        neighbours.commit(placed);
        neighbours.commit(Neighbours.confirmed(placed, "ch"));
        await().until(() -> !neighbours.unconfirmed.contains(new HoldSync.Receipt(placed.id(), 2)));
        assertThat(neighbours.hasUnconfirmed(buyerId)).isTrue();

        neighbours.buyersWithCartsDown.remove(buyerId);
        await().until(() -> neighbours.carts.get(buyerId).lines().isEmpty());
    }

    private String place(String key, OrderForm form) {
        Outcome outcome = checkout.place(
                new Buyer(buyerId), new IdempotencyKey(key), form, new Deadline(System.currentTimeMillis() + 60_000));
        return outcome instanceof Outcome.Refused refused
                ? refused.refusal().code().name()
                : outcome.getClass().getSimpleName();
    }

    private List<Order> storedOrders() {
        return orders.list(OrderFilter.ofBuyer(buyerId), Paging.of(null, null)).items();
    }
}
