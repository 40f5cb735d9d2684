package dev.stockade.order.checkout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.order.cart.Carts;
import dev.stockade.order.inventory.Inventory;
import dev.stockade.order.inventory.Inventory.ReservationRequest;
import dev.stockade.order.inventory.Outcome;
import dev.stockade.order.sync.Bookkeeper;
import dev.stockade.web.Code;
import dev.stockade.web.Digests;
import dev.stockade.web.Inputs;
import dev.stockade.web.Refusal;
import dev.stockade.web.Trace;
import dev.stockade.web.batch.Batcher;
import dev.stockade.web.servlet.Buyer;
import dev.stockade.web.servlet.Deadline;
import dev.stockade.web.servlet.IdempotencyKey;
import dev.stockade.web.sql.ByteLimit;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Turns a buyer's request into at most one order. */
@Component
class Checkout implements AutoCloseable {

    private static final Refusal CART_CHANGED =
            Code.CART_CHANGED.because("The cart has changed. Read it again, and order its new version.");

    private final Inventory inventory;
    private final Carts carts;
    private final Bookkeeper bookkeeper;
    private final Batcher<ReservationRequest, Outcome> batcher;
    private final long callTimeoutMillis;

    Checkout(
            Inventory inventory,
            Carts carts,
            Bookkeeper bookkeeper,
            MeterRegistry meters,
            @Value("${spring.cloud.openfeign.client.config.default.read-timeout}") long callTimeoutMillis) {
        this.inventory = inventory;
        this.carts = carts;
        this.bookkeeper = bookkeeper;
        this.callTimeoutMillis = callTimeoutMillis;
        this.batcher = new Batcher<>(
                "checkout",
                Batcher.Limits.STANDARD,
                Checkout::productKeysOf,
                batch -> ByteLimit.BATCH.inParts(batch, Checkout::largestAnswerTo, this::reserve),
                meters);
    }

    Outcome place(Buyer buyer, IdempotencyKey key, OrderForm form, Deadline deadline) {
        UUID id = orderIdOf(buyer, key);
        Function<List<Inventory.Item>, Outcome> reserve = items -> batcher.submit(
                new ReservationRequest(
                        id,
                        buyer.id(),
                        key.value(),
                        form.fingerprint(),
                        form.cartVersion(),
                        items,
                        form.expectedTotal(),
                        form.metadata(),
                        deadline.epochMillis(),
                        Trace.current()),
                deadline);
        if (form.lines() != null) {
            return reserve.apply(form.lines().stream()
                    .map(line -> new Inventory.Item(line.sku(), line.quantity()))
                    .toList());
        }

        Carts.Contents cart;
        try {
            cart = carts.read(new Carts.Owner(buyer.id()));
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
            bookkeeper.clearCart(accepted.reservation());
        }
        return outcome;
    }

    /** A checkout of nothing finds what its key has made, and is otherwise refused as empty. */
    private static Optional<Outcome> earlierOrder(Function<List<Inventory.Item>, Outcome> reserve) {
        return Optional.of(reserve.apply(List.of()))
                .filter(outcome -> !(outcome instanceof Outcome.Refused refused
                        && refused.refusal().code() == Code.CART_EMPTY));
    }

    /** Once this call has timed out, buyers retry elsewhere; an instance that wakes up later must not serve it too. */
    private List<Outcome> reserve(List<ReservationRequest> batch) {
        long givingUpAt = System.currentTimeMillis() + callTimeoutMillis;
        return bookkeeper.record(inventory.reserve(
                batch.stream().map(each -> each.dueBy(givingUpAt)).toList()));
    }

    /** The same buyer and key always give the same id, so the ledger's primary key allows one order for them. */
    static UUID orderIdOf(Buyer buyer, IdempotencyKey key) {
        var digest = ByteBuffer.wrap(Digests.of(buyer.id(), key.value()));
        // Marked as a version 8 UUID, the one for an application's own scheme.
        return new UUID((digest.getLong() & ~0xF000L) | 0x8000L, (digest.getLong() >>> 2) | Long.MIN_VALUE);
    }

    /** In bytes. A checkout of nothing may find an order of any size. */
    private static long largestAnswerTo(ReservationRequest request) {
        int lines =
                request.items().isEmpty() ? Inputs.MAX_LINES : request.items().size();
        int metadata =
                request.metadata() == null ? 0 : request.metadata().toString().getBytes(UTF_8).length;
        return (long) lines * Inputs.MAX_LINE_BYTES + metadata;
    }

    private static Collection<String> productKeysOf(ReservationRequest request) {
        return request.items().stream().map(item -> Inputs.keyOf(item.sku())).toList();
    }

    @Override
    public void close() {
        batcher.close();
    }
}
