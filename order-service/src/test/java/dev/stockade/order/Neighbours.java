package dev.stockade.order;

import dev.stockade.order.book.Order;
import dev.stockade.order.cart.Carts;
import dev.stockade.order.inventory.Inventory;
import dev.stockade.order.inventory.Outcome;
import dev.stockade.order.inventory.Reservation;
import dev.stockade.web.Refusal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** inventory-service and cart-service in memory, offering every unconfirmed change at every other call. */
public final class Neighbours implements Inventory, Carts {

    public final Map<UUID, Reservation> ledger = new ConcurrentHashMap<>();
    public final Set<Receipt> unconfirmed = ConcurrentHashMap.newKeySet();
    public final Map<String, Contents> carts = new ConcurrentHashMap<>();
    public final Set<String> buyersWithCartsDown = ConcurrentHashMap.newKeySet();
    public final Set<String> buyersWhoseAnswerIsLost = ConcurrentHashMap.newKeySet();

    private boolean resting;

    static Reservation reservation(UUID id, String buyerId, String fingerprint, String cartVersion, String sku) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
        var held = new Reservation.Progress(
                1, Order.Status.PENDING_PAYMENT, now.plusSeconds(900), null, null, null, null, null, null);
        return new Reservation(
                id,
                buyerId,
                fingerprint,
                cartVersion,
                List.of(new Reservation.Line(sku, "Cap", 500, 1, "drop")),
                500,
                "USD",
                Map.of("gift", "yes"),
                now,
                held);
    }

    public static Reservation paid(Reservation r) {
        var paid = new Reservation.Progress(
                r.version() + 1,
                Order.Status.PAID,
                r.progress().expiresAt(),
                null,
                r.createdAt(),
                "ch_1",
                null,
                null,
                null);
        return new Reservation(
                r.id(),
                r.buyerId(),
                r.fingerprint(),
                r.cartVersion(),
                r.lines(),
                r.total(),
                r.currency(),
                r.metadata(),
                r.createdAt(),
                paid);
    }

    public synchronized void commit(Reservation reservation) {
        ledger.put(reservation.id(), reservation);
        unconfirmed.add(new Receipt(reservation.id(), reservation.version()));
    }

    public synchronized void holdingTheLedger(Runnable work) {
        work.run();
    }

    public boolean hasUnconfirmed(String buyerId) {
        return unconfirmed.stream()
                .anyMatch(each -> ledger.get(each.id()).buyerId().equals(buyerId));
    }

    @Override
    public List<Outcome> reserve(List<ReservationRequest> requests) {
        return requests.stream().map(this::reserve).toList();
    }

    private Outcome reserve(ReservationRequest request) {
        if (ledger.containsKey(request.id())) {
            Reservation earlier = ledger.get(request.id());
            return earlier.fingerprint().equals(request.fingerprint())
                    ? new Outcome.Repeated(earlier)
                    : new Outcome.Refused(Refusal.KEY_REUSED);
        }
        if (request.items().isEmpty()) {
            return new Outcome.Refused(Refusal.CART_EMPTY);
        }
        commit(reservation(
                request.id(),
                request.buyerId(),
                request.fingerprint(),
                request.cartVersion(),
                request.items().get(0).sku()));
        failFor(buyersWhoseAnswerIsLost, request.buyerId());
        return new Outcome.Changed(ledger.get(request.id()));
    }

    @Override
    public List<Outcome> settle(List<Settlement> settlements) {
        throw new UnsupportedOperationException("Settling is tested in inventory-service and through the whole suite");
    }

    @Override
    public synchronized List<Standing> lookUp(Collection<UUID> ids) {
        return ids.stream()
                .filter(ledger::containsKey)
                .map(id -> new Standing(
                        ledger.get(id),
                        unconfirmed.stream().anyMatch(each -> each.id().equals(id))))
                .toList();
    }

    @Override
    public synchronized List<Change> sync(Sync sync) {
        sync.confirmed().forEach(unconfirmed::remove);
        // The ledger puts an offered change back for a while, which this stands in for.
        resting = !resting;
        return unconfirmed.stream()
                .filter(each -> !resting)
                .map(each -> new Change(each.version(), ledger.get(each.id())))
                .toList();
    }

    @Override
    public Contents read(Owner owner) {
        failFor(buyersWithCartsDown, owner.buyerId());
        return carts.getOrDefault(owner.buyerId(), new Contents("new", List.of()));
    }

    @Override
    public void clear(Clearance clearance) {
        failFor(buyersWithCartsDown, clearance.buyerId());
        carts.put(clearance.buyerId(), new Contents("cleared", List.of()));
    }

    private static void failFor(Set<String> buyers, String buyerId) {
        if (buyers.contains(buyerId)) {
            throw Refusal.UNAVAILABLE.raise();
        }
    }
}
