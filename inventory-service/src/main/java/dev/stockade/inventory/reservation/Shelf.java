package dev.stockade.inventory.reservation;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.inventory.waitingroom.Place;
import dev.stockade.web.Code;
import dev.stockade.web.Inputs;
import dev.stockade.web.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rules of a checkout, over what the ledger held when a batch read it. Touches no store. */
final class Shelf {

    private record Cart(String buyerId, String version) {}

    private record Pick(Product product, Sale sale, int quantity) {
        /** A turn holds its units already, and was checked against the limit when its buyer joined. */
        boolean needsTurn() {
            return sale.waitingRoom() != null;
        }
    }

    private final Map<String, Product> products;
    private final Map<String, Sale> sales;
    private final Map<Account, Long> buyerUnits;
    private final Map<Account, Place> places;
    private final Map<Place, UUID> usedTurns = new HashMap<>();
    private final Map<UUID, Reservation> reservations = new HashMap<>();
    private final Set<Cart> orderedCarts = new HashSet<>();
    private final Map<String, Integer> takenUnits = new HashMap<>();
    private final String currency;

    Shelf(
            Map<String, Product> products,
            Map<String, Sale> sales,
            Map<Account, Long> buyerUnits,
            Map<Account, Place> places,
            List<Reservation> earlier,
            String currency) {
        this.products = products;
        this.sales = sales;
        this.buyerUnits = new HashMap<>(buyerUnits);
        this.places = new HashMap<>(places);
        this.currency = currency;
        earlier.forEach(this::remember);
    }

    /** What the request would get now. Nothing is taken until {@link #take}. */
    Outcome judge(ReservationRequest request) {
        Reservation earlier = reservations.get(request.id());
        if (earlier != null) {
            return earlier.fingerprint().equals(request.fingerprint())
                    ? new Outcome.Repeated(earlier)
                    : new Outcome.Refused(Refusal.KEY_REUSED);
        }
        if (request.cartVersion() != null
                && orderedCarts.contains(new Cart(request.buyerId(), request.cartVersion()))) {
            return new Outcome.Refused(
                    Code.CART_CHANGED.because("This cart has been ordered already. See your orders."));
        }
        var picks = new ArrayList<Pick>();
        for (var item : request.items()) {
            Product product = products.get(item.productKey());
            if (product == null || product.saleKey() == null) {
                return new Outcome.Refused(Refusal.unknownProduct(item.sku()));
            }
            picks.add(new Pick(product, requireNonNull(sales.get(product.saleKey())), item.quantity()));
        }
        return tooLate(request, picks)
                .or(() -> notOpen(picks))
                .or(() -> notAdmitted(request.buyerId(), picks))
                .or(() -> priceChanged(request.expectedTotal(), picks))
                .or(() -> soldOut(picks))
                .or(() -> overLimit(request.buyerId(), picks))
                .<Outcome>map(Outcome.Refused::new)
                .orElseGet(() -> new Outcome.Changed(hold(request, picks)));
    }

    /** Counts the reservation against those that are judged after it. */
    void take(Reservation reservation) {
        remember(reservation);
        for (var line : reservation.lines()) {
            var account = new Account(line.sale(), reservation.buyerId());
            Place turn = places.remove(account);
            if (turn == null) {
                takenUnits.merge(Inputs.keyOf(line.sku()), line.quantity(), Integer::sum);
            } else {
                usedTurns.put(turn, reservation.id());
            }
            buyerUnits.merge(account, (long) line.quantity(), Long::sum);
        }
    }

    /** The turns that {@link #take} has used, each with the reservation that used it. */
    Map<Place, UUID> usedTurns() {
        return usedTurns;
    }

    /** The products whose units come from turns, and so from no counter. */
    Set<String> queuedFor() {
        return products.values().stream()
                .filter(product -> product.saleKey() != null
                        && requireNonNull(sales.get(product.saleKey())).waitingRoom() != null)
                .map(Product::key)
                .collect(Collectors.toSet());
    }

    boolean isOverLimit(Account account, long units) {
        Sale sale = requireNonNull(sales.get(account.saleKey()));
        return sale.waitingRoom() == null && !sale.allows(units);
    }

    private void remember(Reservation reservation) {
        reservations.put(reservation.id(), reservation);
        if (reservation.cartVersion() != null) {
            orderedCarts.add(new Cart(reservation.buyerId(), reservation.cartVersion()));
        }
    }

    private static Optional<Refusal> tooLate(ReservationRequest request, List<Pick> picks) {
        return now(picks).toEpochMilli() > request.deadline() ? Optional.of(Refusal.UNAVAILABLE) : Optional.empty();
    }

    private static Optional<Refusal> notOpen(List<Pick> picks) {
        return first(picks, pick -> pick.sale().refusalUnlessOpen(pick.product().sku()));
    }

    private Optional<Refusal> notAdmitted(String buyerId, List<Pick> picks) {
        return first(picks, pick -> {
            if (!pick.needsTurn()) {
                return Optional.empty();
            }
            String sku = pick.product().sku();
            Place place = places.get(new Account(pick.sale().key(), buyerId));
            if (place == null || !place.isTurnAt(now(picks))) {
                return Optional.of(Code.NOT_ADMITTED.because(
                        "This sale has a waiting room. Join it, and order in your turn.", sku));
            }
            if (!place.productKey().equals(pick.product().key()) || place.units() != pick.quantity()) {
                return Optional.of(Code.NOT_ADMITTED.because(
                        "Your turn is for exactly " + place.units() + " of " + place.productKey() + ".", sku));
            }
            return Optional.empty();
        });
    }

    private static Optional<Refusal> priceChanged(@Nullable Long expected, List<Pick> picks) {
        if (expected == null || expected == totalOf(picks)) {
            return Optional.empty();
        }
        return Optional.of(Code.PRICE_CHANGED.because(
                "The total is now " + totalOf(picks) + ", not " + expected + ". Check the prices and order again."));
    }

    private Optional<Refusal> soldOut(List<Pick> picks) {
        return first(picks, pick -> {
            Product product = pick.product();
            int left = product.available() - takenUnits.getOrDefault(product.key(), 0);
            if (pick.needsTurn() || pick.quantity() <= left) {
                return Optional.empty();
            }
            String detail =
                    product.sku() + " has " + left + " available, and the order asks for " + pick.quantity() + ".";
            return Optional.of(Code.SOLD_OUT.because(detail, product.sku()));
        });
    }

    private Optional<Refusal> overLimit(String buyerId, List<Pick> picks) {
        var asked = new HashMap<Account, Long>();
        return first(picks, pick -> {
            if (pick.needsTurn()) {
                return Optional.empty();
            }
            var account = new Account(pick.sale().key(), buyerId);
            long inThisOrder = asked.merge(account, (long) pick.quantity(), Long::sum);
            return pick.sale()
                    .refusalOverLimit(
                            buyerUnits.getOrDefault(account, 0L),
                            inThisOrder,
                            pick.product().sku());
        });
    }

    private static Optional<Refusal> first(List<Pick> picks, Function<Pick, Optional<Refusal>> rule) {
        for (Pick pick : picks) {
            Optional<Refusal> refusal = rule.apply(pick);
            if (refusal.isPresent()) {
                return refusal;
            }
        }
        return Optional.empty();
    }

    private Reservation hold(ReservationRequest request, List<Pick> picks) {
        var lines = new ArrayList<Reservation.Line>();
        int holdSeconds = Integer.MAX_VALUE;
        for (Pick pick : picks) {
            Product product = pick.product();
            lines.add(new Reservation.Line(
                    product.sku(),
                    product.name(),
                    product.price(),
                    pick.quantity(),
                    pick.sale().key()));
            holdSeconds = Math.min(holdSeconds, pick.sale().holdSeconds());
        }
        Instant now = now(picks);
        return new Reservation(
                request.id(),
                request.buyerId(),
                request.idempotencyKey(),
                request.fingerprint(),
                request.cartVersion(),
                lines,
                totalOf(picks),
                currency,
                request.metadata(),
                now,
                Progress.heldUntil(now.plusSeconds(holdSeconds)));
    }

    private static Instant now(List<Pick> picks) {
        return picks.get(0).sale().readAt();
    }

    private static long totalOf(List<Pick> picks) {
        long total = 0;
        for (Pick pick : picks) {
            total += (long) pick.product().price() * pick.quantity();
        }
        return total;
    }
}
