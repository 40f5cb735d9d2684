package dev.stockade.order.checkout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.CartContents;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.contracts.Item;
import dev.stockade.order.clients.CartClient;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.order.store.OrderNote;
import dev.stockade.order.store.Outcome;
import dev.stockade.order.sync.HoldChanges;
import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.ShopClock;
import dev.stockade.support.Trace;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.Deadline;
import dev.stockade.support.servlet.IdempotencyKey;
import dev.stockade.support.sql.ByteLimit;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.springframework.cloud.openfeign.FeignClientProperties;
import org.springframework.stereotype.Component;

/** Turns a buyer's request into at most one order. */
@Component
class Checkout {

    private static final Refusal CART_CHANGED =
            ErrorCode.CART_CHANGED.because("The cart has changed. Read it again, and order its new version.");

    private final InventoryClient inventory;
    private final CartClient carts;
    private final HoldChanges changes;
    private final Batcher<HoldRequest, Outcome> batcher;
    private final long callTimeoutMillis;

    Checkout(
            InventoryClient inventory,
            CartClient carts,
            HoldChanges changes,
            MeterRegistry meters,
            FeignClientProperties feign) {
        this.inventory = inventory;
        this.carts = carts;
        this.changes = changes;
        this.callTimeoutMillis =
                requireNonNull(feign.getConfig().get(feign.getDefaultConfig())).getReadTimeout();
        this.batcher = new Batcher<>(
                "checkout",
                Batcher.Limits.OVERLAPPING,
                request -> HoldRequest.productKeysOf(List.of(request)),
                batch -> ByteLimit.BATCH.inParts(batch, Checkout::largestAnswerTo, this::reserve),
                meters);
    }

    Batcher<?, Outcome> batcher() {
        return batcher;
    }

    Future<Outcome> enqueue(Buyer buyer, IdempotencyKey key, OrderForm form, List<Item> items, Deadline deadline) {
        var request = new HoldRequest(
                orderIdOf(buyer, key),
                buyer.id(),
                form.fingerprint(),
                form.cartVersion(),
                items,
                form.expectedTotal(),
                new OrderNote(form.metadata()).text(),
                buyer.passedSales(),
                deadline.epochMillis(),
                Trace.current());
        return batcher.enqueue(request, deadline, Trace.inHand());
    }

    /** For a checkout that has come alone, as one of a cart does. */
    Outcome place(Buyer buyer, IdempotencyKey key, OrderForm form, Deadline deadline) {
        Function<List<Item>, Outcome> reserve = items -> deadline.await(enqueue(buyer, key, form, items, deadline));
        if (form.lines() != null) {
            return reserve.apply(form.lines());
        }

        CartContents cart;
        try {
            cart = carts.read(new CartContents.Owner(buyer.id()));
        } catch (RuntimeException failure) {
            return earlierOrder(reserve).orElseThrow(() -> failure);
        }
        boolean changed = !cart.version().equals(form.cartVersion());
        if (changed || cart.lines().isEmpty()) {
            // This key's own order may be what changed the cart.
            return earlierOrder(reserve).orElse(new Outcome.Refused(changed ? CART_CHANGED : Refusal.CART_EMPTY));
        }
        Outcome outcome = reserve.apply(cart.lines());
        if (outcome instanceof Outcome.Accepted accepted) {
            changes.clearCart(accepted.order(), cart.version());
        }
        return outcome;
    }

    /** A checkout of nothing finds what its key has made, and is otherwise refused as empty. */
    private static Optional<Outcome> earlierOrder(Function<List<Item>, Outcome> reserve) {
        return Optional.of(reserve.apply(List.of()))
                .filter(outcome -> !(outcome instanceof Outcome.Refused refused
                        && refused.refusal().code() == ErrorCode.CART_EMPTY));
    }

    /** Once this call has timed out, buyers retry elsewhere; an instance that wakes up later must not serve it too. */
    private List<Outcome> reserve(List<HoldRequest> batch) {
        long givingUpAt = ShopClock.millis() + callTimeoutMillis;
        return changes.record(
                inventory.reserve(
                        batch.stream().map(each -> each.dueBy(givingUpAt)).toList()),
                List.of());
    }

    /** The same buyer and key always give the same id, so the ledger's primary key allows one order for them. */
    static UUID orderIdOf(Buyer buyer, IdempotencyKey key) {
        var digest = ByteBuffer.wrap(Digests.of(buyer.id(), key.value()));
        // Marked as a version 8 UUID, the one for an application's own scheme.
        return new UUID((digest.getLong() & ~0xF000L) | 0x8000L, (digest.getLong() >>> 2) | Long.MIN_VALUE);
    }

    /** In bytes. A checkout of nothing may find an order of any size. */
    private static long largestAnswerTo(HoldRequest request) {
        int lines =
                request.items().isEmpty() ? Inputs.MAX_LINES : request.items().size();

        return (long) lines * Inputs.MAX_LINE_BYTES
                + (request.note() == null ? 0 : request.note().getBytes(UTF_8).length);
    }
}
