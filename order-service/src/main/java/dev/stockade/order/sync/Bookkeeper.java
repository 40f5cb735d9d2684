package dev.stockade.order.sync;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.book.Orders;
import dev.stockade.order.cart.Carts;
import dev.stockade.order.inventory.Inventory;
import dev.stockade.order.inventory.Outcome;
import dev.stockade.order.inventory.Reservation;
import dev.stockade.web.Loop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/**
 * Keeps the order book and the carts in step with the ledger. The ledger offers each change until it is confirmed here,
 * so whatever a crash or a lost answer leaves half done is finished by {@link #catchUp}.
 */
@Component
public class Bookkeeper {

    private static final Logger log = LoggerFactory.getLogger(Bookkeeper.class);
    private static final int MAX_CHANGES = 500;
    private static final int MAX_RECEIPTS = 2_000;
    /** A receipt that does not fit is dropped, which only means that its change is offered again. */
    private static final int MAX_UNSENT_RECEIPTS = 50_000;

    private static final int FIRST_VERSION = 1;

    private final Orders orders;
    private final Inventory inventory;
    private final Carts carts;
    private final BlockingQueue<Inventory.Receipt> receipts = new ArrayBlockingQueue<>(MAX_UNSENT_RECEIPTS);

    Bookkeeper(Orders orders, Inventory inventory, Carts carts) {
        this.orders = orders;
        this.inventory = inventory;
        this.carts = carts;
    }

    @Bean
    Loop catchUpLoop() {
        return Loop.draining("catch-up", Duration.ofMillis(250), this::catchUp);
    }

    /** Stores the orders in a batch's outcomes, before any caller hears of them. */
    public List<Outcome> record(List<Outcome> outcomes) {
        var accepted = outcomes.stream()
                .filter(Outcome.Accepted.class::isInstance)
                .map(outcome -> ((Outcome.Accepted) outcome).reservation())
                .toList();
        orders.store(accepted.stream().map(Reservation::toEntry).toList());
        for (Reservation reservation : accepted) {
            if (!leavesCartToClear(reservation, reservation.version())) {
                confirm(reservation, reservation.version());
            }
        }
        return outcomes;
    }

    /** Finishes a stored cart order. False when the cart is out of reach: the order stands, and it is cleared later. */
    public boolean clearCart(Reservation reservation) {
        var lines = reservation.lines().stream()
                .map(line -> new Inventory.Item(line.sku(), line.quantity()))
                .toList();
        try {
            carts.clear(new Carts.Clearance(
                    reservation.buyerId(), reservation.id(), requireNonNull(reservation.cartVersion()), lines));
        } catch (RuntimeException failure) {
            log.warn("The cart of order {} will be cleared later: {}", reservation.id(), failure.getMessage());
            return false;
        }
        confirm(reservation, FIRST_VERSION);
        return true;
    }

    /** True when there is more to do at once. */
    private boolean catchUp() {
        var confirmed = new ArrayList<Inventory.Receipt>();
        receipts.drainTo(confirmed, MAX_RECEIPTS);
        var changes = inventory.sync(new Inventory.Sync(confirmed, MAX_CHANGES));
        orders.store(
                changes.stream().map(change -> change.reservation().toEntry()).toList());
        boolean cartsAnswer = true;
        for (var change : changes) {
            if (!leavesCartToClear(change.reservation(), change.version())) {
                confirm(change.reservation(), change.version());
            } else if (cartsAnswer) {
                cartsAnswer = clearCart(change.reservation());
            }
        }
        return !changes.isEmpty() || confirmed.size() == MAX_RECEIPTS;
    }

    private static boolean leavesCartToClear(Reservation reservation, int version) {
        return version == FIRST_VERSION && reservation.cartVersion() != null;
    }

    private void confirm(Reservation reservation, int version) {
        if (!receipts.offer(new Inventory.Receipt(reservation.id(), version))) {
            log.debug("No room for the receipt of order {}", reservation.id());
        }
    }
}
