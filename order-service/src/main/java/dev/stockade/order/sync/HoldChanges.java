package dev.stockade.order.sync;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.CartContents;
import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldSync;
import dev.stockade.contracts.Item;
import dev.stockade.order.clients.CartClient;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.order.payment.Payment;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.Outcome;
import dev.stockade.support.Loop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/**
 * Keeps the orders and the carts in step with the holds. The ledger's outbox offers each change until it gets a receipt
 * from here, so whatever a crash or a lost answer leaves half done is finished by {@link #catchUp}.
 */
@Component
public class HoldChanges {

    private static final Logger log = LoggerFactory.getLogger(HoldChanges.class);
    private static final int MAX_CHANGES = 500;
    private static final int MAX_RECEIPTS = 2_000;

    /** A receipt that does not fit is dropped, which only means that its change is offered again. */
    private static final int MAX_UNSENT_RECEIPTS = 50_000;

    private static final int FIRST_VERSION = 1;

    private final OrderRecorder recorder;
    private final InventoryClient inventory;
    private final CartClient carts;
    private final BlockingQueue<HoldSync.Receipt> receipts = new ArrayBlockingQueue<>(MAX_UNSENT_RECEIPTS);

    HoldChanges(OrderRecorder recorder, InventoryClient inventory, CartClient carts) {
        this.recorder = recorder;
        this.inventory = inventory;
        this.carts = carts;
    }

    @Bean
    Loop catchUpLoop() {
        return Loop.draining("catch-up", Duration.ofMillis(250), this::catchUp);
    }

    /** Stores the orders in a batch's outcomes, before any caller hears of them. {@code inHand} may have confirmed the holds. */
    public List<Outcome> record(List<HoldOutcome> outcomes, List<Payment> inHand) {
        var holds = outcomes.stream()
                .flatMap(outcome ->
                        outcome instanceof HoldOutcome.Found found ? Stream.of(found.hold()) : Stream.empty())
                .toList();
        var orders = recorder.record(holds, inHand);
        holds.stream()
                .filter(hold -> !leavesCartToClear(hold, hold.state().version()))
                .forEach(hold -> acknowledge(hold.id(), hold.state().version()));
        return outcomes.stream()
                .<Outcome>map(outcome -> outcome instanceof HoldOutcome.Found found
                        ? new Outcome.Accepted(
                                requireNonNull(orders.get(found.hold().id())))
                        : new Outcome.Refused(((HoldOutcome.Refused) outcome).refusal()))
                .toList();
    }

    /** Has inventory-service carry out the commands, and stores what has become of the orders. */
    public List<HoldOutcome> apply(List<HoldCommand> commands) {
        var outcomes = inventory.apply(commands);
        var unused = record(outcomes, List.of());
        return outcomes;
    }

    /** Finishes a stored cart order. False when the cart is out of reach: the order stands, and it is cleared later. */
    public boolean clearCart(Order order, String cartVersion) {
        var lines = order.lines().stream()
                .map(line -> new Item(line.sku(), line.quantity()))
                .toList();
        try {
            carts.clear(new CartContents.Clearance(order.buyerId(), order.id(), cartVersion, lines));
        } catch (RuntimeException failure) {
            log.warn("The cart of order {} will be cleared later: {}", order.id(), failure.getMessage());
            return false;
        }
        acknowledge(order.id(), FIRST_VERSION);
        return true;
    }

    /** True when there is more to do at once. */
    private boolean catchUp() {
        var stored = new ArrayList<HoldSync.Receipt>();
        receipts.drainTo(stored, MAX_RECEIPTS);
        var changes = inventory.sync(new HoldSync(stored, MAX_CHANGES));
        var orders = recorder.record(changes.stream().map(HoldSync.Change::hold).toList(), List.of());
        boolean cartsAnswer = true;
        for (var change : changes) {
            Hold hold = change.hold();
            if (!leavesCartToClear(hold, change.version())) {
                acknowledge(hold.id(), change.version());
            } else if (cartsAnswer) {
                cartsAnswer = clearCart(requireNonNull(orders.get(hold.id())), requireNonNull(hold.cartVersion()));
            }
        }
        return !changes.isEmpty() || stored.size() == MAX_RECEIPTS;
    }

    private static boolean leavesCartToClear(Hold hold, int version) {
        return version == FIRST_VERSION && hold.cartVersion() != null;
    }

    private void acknowledge(UUID id, int version) {
        if (!receipts.offer(new HoldSync.Receipt(id, version))) {
            log.debug("No room for the receipt of order {}", id);
        }
    }
}
