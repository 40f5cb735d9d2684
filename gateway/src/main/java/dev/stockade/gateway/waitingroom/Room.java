package dev.stockade.gateway.waitingroom;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Place;
import dev.stockade.contracts.RoomChanges;
import dev.stockade.support.Digests;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** This gateway's copy of one sale's waiting room. */
final class Room {

    /** Why a place is missed or closed. */
    enum Reason {
        TURN_RAN_OUT,
        ORDER_CANCELLED,
        ORDER_EXPIRED,
        ORDER_REFUNDED,
        SALE_CLOSED,
        PRODUCT_WITHDRAWN,
        REMOVED
    }

    /** What a buyer is told. {@code unsold} counts the held units too, which may come back. */
    record View(
            Place.State state,
            @Nullable Reason reason,
            String sku,
            int quantity,
            int requested,
            @Nullable Integer position,
            @Nullable Instant turnEndsAt,
            @Nullable UUID orderId,
            int available,
            int unsold,
            long pollAfterMs) {}

    private static final long SHORTEST_POLL_MILLIS = 500;
    private static final long LONGEST_POLL_MILLIS = 60_000;
    private static final long MILLIS_PER_PLACE_AHEAD = 10;
    private static final int POLLS_PER_TURN = 4;

    private final Map<UUID, Place> places = new HashMap<>();
    private final Map<String, Ranks> waiting = new HashMap<>();
    private final Map<String, RoomChanges.Queue> queues = new HashMap<>();
    private RoomChanges.@Nullable Rules sale;

    synchronized void apply(RoomChanges changes) {
        sale = changes.rules();
        changes.queues().forEach(queue -> queues.put(queue.productKey(), queue));
        changes.places().forEach(this::put);
    }

    /** A place may arrive twice, and from a join and the feed in either order. */
    synchronized void put(Place place) {
        UUID key = keyOf(place.buyerId());
        Place old = places.get(key);
        if (old != null && old.version() >= place.version()) {
            return;
        }
        if (old != null && old.state() == Place.State.WAITING) {
            ranksOf(old).remove(old.rank());
        }
        if (place.state() == Place.State.WAITING) {
            ranksOf(place).add(place.rank());
        }
        places.put(key, place.withoutBuyer());
    }

    synchronized int size() {
        return places.size() + queues.size();
    }

    /** False when the place is the first in its queue, and this copy has yet to hear of the queue. */
    synchronized boolean canShow(String buyerId) {
        Place place = places.get(keyOf(buyerId));
        return place == null || queues.containsKey(place.productKey());
    }

    synchronized Optional<View> viewOf(String buyerId, Instant now) {
        return Optional.ofNullable(places.get(keyOf(buyerId))).map(place -> view(place, requireNonNull(sale), now));
    }

    private View view(Place place, RoomChanges.Rules rules, Instant now) {
        var queue = requireNonNull(queues.get(place.productKey()));
        int unsold = queue.available() + queue.held();
        Place.State state = place.state();
        var opening = place.member() ? rules.forMembers() : rules.forAll();
        if (state == Place.State.REMOVED || (state == Place.State.WAITING && (rules.hasClosed() || !queue.onSale()))) {
            state = Place.State.CLOSED;
        } else if (state == Place.State.WAITING && rules.forMembers().hasCome() && unsold == 0) {
            state = Place.State.SOLD_OUT;
        }
        // Before the opening a position would give the draw away.
        Integer position = state == Place.State.WAITING && opening.hasCome()
                ? ranksOf(place).ahead(place.rank()) + 1
                : null;
        return new View(
                state,
                reasonFor(state, place, rules),
                queue.sku(),
                Objects.requireNonNullElse(place.granted(), place.quantity()),
                /* requested= */ place.quantity(),
                position,
                state == Place.State.ADMITTED ? endOfTurn(place, rules) : null,
                place.orderId(),
                queue.available(),
                unsold,
                pollAfter(state, position, rules, opening.at(), now));
    }

    private static @Nullable Reason reasonFor(Place.State state, Place place, RoomChanges.Rules rules) {
        if (place.state() == Place.State.REMOVED) {
            return Reason.REMOVED;
        }
        if (state == Place.State.CLOSED) {
            return rules.hasClosed() ? Reason.SALE_CLOSED : Reason.PRODUCT_WITHDRAWN;
        }
        if (state != Place.State.MISSED) {
            return null;
        }
        return place.orderStatus() == null
                ? Reason.TURN_RAN_OUT
                : switch (place.orderStatus()) {
                    case RELEASED -> Reason.ORDER_CANCELLED;
                    case EXPIRED -> Reason.ORDER_EXPIRED;
                    case RETURNED -> Reason.ORDER_REFUNDED;
                    case HELD, CONFIRMED -> null;
                };
    }

    /** Longer the further back, but never so long that a buyer could sleep through a turn. */
    private static long pollAfter(
            Place.State state,
            @Nullable Integer position,
            RoomChanges.Rules rules,
            @Nullable Instant opensAt,
            Instant now) {
        long longest = Math.min(LONGEST_POLL_MILLIS, rules.turnSeconds() * 1000L / POLLS_PER_TURN);
        long wanted = longest;
        if (position != null) {
            wanted = 2 * SHORTEST_POLL_MILLIS + (position - 1) * MILLIS_PER_PLACE_AHEAD;
        } else if (state == Place.State.ADMITTED) {
            wanted = 4 * SHORTEST_POLL_MILLIS;
        } else if (state == Place.State.WAITING && opensAt != null) {
            // Spread out, or the whole crowd would ask in the second of the opening.
            wanted = Duration.between(now, opensAt).toMillis()
                    + ThreadLocalRandom.current().nextLong(longest);
        }
        return Math.max(SHORTEST_POLL_MILLIS, Math.min(wanted, longest));
    }

    /** The close cuts a turn short. It is not stored so, since the close may be put off. */
    private static Instant endOfTurn(Place place, RoomChanges.Rules rules) {
        Instant end = requireNonNull(place.turnEndsAt());
        return rules.closesAt() != null && rules.closesAt().isBefore(end) ? rules.closesAt() : end;
    }

    private static UUID keyOf(String buyerId) {
        var digest = ByteBuffer.wrap(Digests.of(buyerId));
        return new UUID(digest.getLong(), digest.getLong());
    }

    private Ranks ranksOf(Place place) {
        return waiting.computeIfAbsent(place.productKey(), key -> new Ranks());
    }
}
