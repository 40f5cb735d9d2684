package dev.stockade.order;

import dev.stockade.contracts.BlockList;
import dev.stockade.contracts.CartContents;
import dev.stockade.contracts.HandOverPage;
import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldAmendment;
import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.contracts.HoldSync;
import dev.stockade.contracts.ListingStock;
import dev.stockade.contracts.OpenTurns;
import dev.stockade.contracts.SaleStock;
import dev.stockade.contracts.ShopProfile;
import dev.stockade.order.clients.CartClient;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.order.handover.HandOverClient;
import dev.stockade.order.store.OrderNote;
import dev.stockade.support.Page;
import dev.stockade.support.Refusal;
import dev.stockade.support.sql.ChangeCursor;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** inventory-service and cart-service in memory, offering every change that has no receipt at every other call. */
public final class FakeServices implements InventoryClient, CartClient, HandOverClient {

    public final Map<UUID, Hold> ledger = new ConcurrentHashMap<>();
    public final Set<HoldSync.Receipt> unconfirmed = ConcurrentHashMap.newKeySet();
    public final Map<String, CartContents> carts = new ConcurrentHashMap<>();
    public final Set<String> buyersWithCartsDown = ConcurrentHashMap.newKeySet();
    public final Set<String> buyersWhoseAnswerIsLost = ConcurrentHashMap.newKeySet();
    public final Set<String> buyersWhoseCommandIsLost = ConcurrentHashMap.newKeySet();
    private boolean resting;

    public static Hold hold(UUID id, String buyerId, String fingerprint, String cartVersion, String sku) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
        return new Hold(
                id,
                buyerId,
                fingerprint,
                cartVersion,
                List.of(new Hold.Line(sku, "Cap", null, 500, 1, "drop", null, null)),
                500,
                "USD",
                new OrderNote(Map.of("gift", "\"yes\"")).text(),
                now,
                new Hold.State(1, Hold.Status.HELD, now.plusSeconds(900), null, null, null, false));
    }

    public static Hold confirmed(Hold hold, String by) {
        return hold.with(new Hold.State(
                hold.state().version() + 1,
                Hold.Status.CONFIRMED,
                hold.state().expiresAt(),
                null,
                new Hold.Mark(hold.createdAt(), by),
                null,
                false));
    }

    public static Hold extendedAndExpired(Hold hold) {
        return hold.with(new Hold.State(
                3,
                Hold.Status.EXPIRED,
                hold.state().expiresAt(),
                new Hold.Mark(hold.createdAt(), "key:till"),
                null,
                new Hold.Mark(hold.createdAt(), Hold.SYSTEM),
                false));
    }

    public synchronized void commit(Hold hold) {
        ledger.put(hold.id(), hold);
        unconfirmed.add(new HoldSync.Receipt(hold.id(), hold.state().version()));
    }

    public synchronized void holdingTheLedger(Runnable work) {
        work.run();
    }

    public boolean hasUnconfirmed(String buyerId) {
        return unconfirmed.stream()
                .anyMatch(each -> ledger.get(each.id()).buyerId().equals(buyerId));
    }

    @Override
    public List<HoldOutcome> reserve(List<HoldRequest> requests) {
        return requests.stream().map(this::reserve).toList();
    }

    private HoldOutcome reserve(HoldRequest request) {
        Hold earlier = ledger.get(request.id());
        if (earlier != null) {
            return earlier.fingerprint().equals(request.fingerprint())
                    ? new HoldOutcome.Unchanged(earlier)
                    : new HoldOutcome.Refused(Refusal.KEY_REUSED);
        }
        if (request.items().isEmpty()) {
            return new HoldOutcome.Refused(Refusal.CART_EMPTY);
        }
        commit(hold(
                request.id(),
                request.buyerId(),
                request.fingerprint(),
                request.cartVersion(),
                request.items().get(0).sku()));
        failFor(buyersWhoseAnswerIsLost, request.buyerId());
        return new HoldOutcome.Changed(ledger.get(request.id()));
    }

    /** Only confirms. The other commands are tested through the whole suite. */
    @Override
    public synchronized List<HoldOutcome> apply(List<HoldCommand> commands) {
        return commands.stream()
                .<HoldOutcome>map(command -> {
                    Hold hold = ledger.get(command.id());
                    failFor(buyersWhoseCommandIsLost, hold.buyerId());
                    if (hold.state().status() == Hold.Status.HELD) {
                        commit(confirmed(hold, command.by()));
                    }
                    failFor(buyersWhoseAnswerIsLost, hold.buyerId());
                    return new HoldOutcome.Changed(ledger.get(command.id()));
                })
                .toList();
    }

    @Override
    public synchronized List<HoldSync.Standing> lookUp(Collection<UUID> ids) {
        return ids.stream()
                .filter(ledger::containsKey)
                .map(id -> new HoldSync.Standing(
                        ledger.get(id),
                        unconfirmed.stream().anyMatch(each -> each.id().equals(id))))
                .toList();
    }

    @Override
    public synchronized List<HoldSync.Change> sync(HoldSync sync) {
        sync.stored().forEach(unconfirmed::remove);
        resting = !resting;
        return unconfirmed.stream()
                .filter(each -> !resting)
                .map(each -> new HoldSync.Change(each.version(), ledger.get(each.id())))
                .toList();
    }

    @Override
    public List<SaleStock> stockOf(String sale) {
        return List.of();
    }

    @Override
    public void heartbeat() {}

    @Override
    public boolean hasBlockList(String version) {
        return true;
    }

    @Override
    public void replace(BlockList list) {}

    @Override
    public void forget() {}

    @Override
    public HandOverPage read(long after) {
        return new HandOverPage(Map.of(), after);
    }

    @Override
    public CartContents read(CartContents.Owner owner) {
        failFor(buyersWithCartsDown, owner.buyerId());
        return carts.getOrDefault(owner.buyerId(), new CartContents("new", List.of()));
    }

    @Override
    public void clear(CartContents.Clearance clearance) {
        failFor(buyersWithCartsDown, clearance.buyerId());
        carts.put(clearance.buyerId(), new CartContents("cleared", List.of()));
    }

    private static void failFor(Set<String> buyers, String buyerId) {
        if (buyers.contains(buyerId)) {
            throw Refusal.UNAVAILABLE.raise();
        }
    }

    @Override
    public List<Page<ListingStock>> listingsOf(String sale, String cursor, int limit) {
        return List.of();
    }

    @Override
    public HoldOutcome amend(HoldAmendment amendment) {
        throw new UnsupportedOperationException("Tested through the whole suite");
    }

    @Override
    public OpenTurns turnsAfter(ChangeCursor cursor) {
        return new OpenTurns(List.of(), cursor, false);
    }

    @Override
    public ShopProfile shop() {
        return new ShopProfile("Shop", null, null, List.of("en"), Map.of());
    }

    @Override
    public void delete(CartContents.Owner owner) {
        carts.remove(owner.buyerId());
    }
}
