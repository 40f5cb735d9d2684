package dev.stockade.order.checkout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.contracts.CartContents;
import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldSync;
import dev.stockade.contracts.Item;
import dev.stockade.order.FakeServices;
import dev.stockade.order.OrderServiceTest;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderFilter;
import dev.stockade.order.store.Outcome;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.Deadline;
import dev.stockade.support.servlet.IdempotencyKey;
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
        services.carts.put(buyerId, new CartContents("v1", List.of(new Item(sku, 1))));
    }

    @Test
    void anOrderIsStoredAndItsCartClearedBeforeTheBuyerHearsOfIt() {
        assertThat(place("key", CART)).isEqualTo("Accepted");
        assertThat(storedOrders()).hasSize(1);
        assertThat(services.carts.get(buyerId).lines()).isEmpty();
    }

    @Test
    void aWinnersRetryWinsAlthoughTheCartHasChangedOrIsOutOfReach() {
        place("key", CART);
        assertThat(place("key", CART)).isEqualTo("Accepted");
        assertThat(place("other key", CART)).isEqualTo("CART_CHANGED");
        assertThat(place("other key", new OrderForm(null, "cleared", null, null)))
                .isEqualTo("CART_EMPTY");
        assertThat(place("key", new OrderForm(null, "cleared", null, null))).isEqualTo("KEY_REUSED");

        services.buyersWithCartsDown.add(buyerId);
        assertThat(place("key", CART)).isEqualTo("Accepted");
        assertThatThrownBy(() -> place("other key", CART)).hasMessageStartingWith("UNAVAILABLE");
        services.buyersWithCartsDown.remove(buyerId);
    }

    @Test
    void aHoldWhoseAnswerWasLostBecomesAnOrderWithNoRetry() {
        services.buyersWhoseAnswerIsLost.add(buyerId);
        assertThatThrownBy(() -> place("key", CART)).hasMessageStartingWith("UNAVAILABLE");
        await().until(() -> !services.hasUnconfirmed(buyerId));
        assertThat(storedOrders()).hasSize(1);
        assertThat(services.carts.get(buyerId).lines()).isEmpty();
    }

    @Test
    void aPaymentDoesNotConfirmACartThatIsStillToClear() {
        place("key", CART);
        await().until(() -> !services.hasUnconfirmed(buyerId));
        Hold placed = services.ledger.get(storedOrders().get(0).id());
        fillTheCart();
        services.buyersWithCartsDown.add(buyerId);
        services.commit(placed);
        services.commit(FakeServices.confirmed(placed, "ch"));
        await().until(() -> !services.unconfirmed.contains(new HoldSync.Receipt(placed.id(), 2)));
        assertThat(services.hasUnconfirmed(buyerId)).isTrue();

        services.buyersWithCartsDown.remove(buyerId);
        await().until(() -> services.carts.get(buyerId).lines().isEmpty());
    }

    private String place(String key, OrderForm form) {
        Outcome outcome = checkout.place(
                new Buyer(buyerId, List.of()),
                new IdempotencyKey(key),
                form,
                new Deadline(System.currentTimeMillis() + 60_000));
        return outcome instanceof Outcome.Refused refused
                ? refused.refusal().code().name()
                : outcome.getClass().getSimpleName();
    }

    private List<Order> storedOrders() {
        return search.list(OrderFilter.ofBuyer(buyerId, null), Paging.of(null, null))
                .items();
    }
}
