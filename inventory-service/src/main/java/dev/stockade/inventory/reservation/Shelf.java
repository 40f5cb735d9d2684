package dev.stockade.inventory.reservation;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.inventory.stock.BuyerUnits.Tally;
import dev.stockade.inventory.waitingroom.Place;
import dev.stockade.web.Code;
import dev.stockade.web.Inputs;
import dev.stockade.web.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** The rules of a checkout, over what the ledger held when a batch read it. Touches no store. */
final class Shelf {

    private record Cart(String buyerId, String version) {}

    private final Map<String, Product> products;
    private final Map<String, Sale> sales;
    private final Map<Account, Tally> tallies;
    private final Map<Account, Place> places;
    private final Map<Place, UUID> usedTurns = new HashMap<>();
    private final Map<UUID, Reservations.Earlier> earlierById = new HashMap<>();
    private final Set<Cart> orderedCarts = new HashSet<>();
    private final Map<String, Integer> takenUnits = new HashMap<>();
    private final String currency;

    Shelf(
            Map<String, Product> products,
            Map<String, Sale> sales,
            Map<Account, Tally> tallies,
            Map<Account, Place> places,
            List<Reservations.Earlier> earlier,
            String currency) {
        this.products = products;
        this.sales = sales;
        this.tallies = new HashMap<>(tallies);
        this.places = new HashMap<>(places);
        this.currency = currency;
        earlier.forEach(this::remember);
    }

    /** What the request would get now. Nothing is taken until {@link #take}. */
    Outcome judge(ReservationRequest request) {
        var earlier = earlierById.get(request.id());
        if (earlier != null) {
            Reservation replayed = earlier.replayed();
            return replayed != null && replayed.fingerprint().equals(request.fingerprint())
                    ? new Outcome.Repeated(replayed)
                    : new Outcome.Refused(Refusal.KEY_REUSED);
        }
        if (request.cartVersion() != null
                && orderedCarts.contains(new Cart(request.buyerId(), request.cartVersion()))) {
            return new Outcome.Refused(
                    Code.CART_CHANGED.because("This cart has been ordered already. See your orders."));
        }
        if (request.items().isEmpty()) {
            return new Outcome.Refused(Refusal.CART_EMPTY);
        }
        var picks = new ArrayList<Basket.Pick>();
        for (var item : request.items()) {
            Product product = products.get(item.productKey());
            if (product == null || product.saleKey() == null) {
                return new Outcome.Refused(Refusal.unknownProduct(item.sku()));
            }
            picks.add(new Basket.Pick(product, requireNonNull(sales.get(product.saleKey())), item.quantity()));
        }
        var basket = new Basket(request, picks);
        return basket.tooLate()
                .or(basket::notOpen)
                .or(() -> notAdmitted(basket))
                .or(basket::priceChanged)
                .or(() -> soldOut(basket))
                .or(() -> overLimit(basket))
                .or(() -> tooManyUnpaid(basket))
                .<Outcome>map(Outcome.Refused::new)
                .orElseGet(() -> new Outcome.Changed(basket.hold(currency)));
    }

    /** Counts the reservation against those that are judged after it. */
    void take(Reservation reservation) {
        remember(new Reservations.Earlier(
                reservation.id(), reservation.buyerId(), reservation.cartVersion(), reservation));
        for (var line : reservation.lines()) {
            var account = new Account(line.sale(), reservation.buyerId());
            Place turn = places.remove(account);
            if (turn == null) {
                takenUnits.merge(Inputs.keyOf(line.sku()), line.quantity(), Integer::sum);
            } else {
                usedTurns.put(turn, reservation.id());
            }
        }
        reservation.countAsNewIn(tallies);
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

    /** Whether a tally, with what other transactions have added since it was read, breaks the sale's rules. */
    boolean isOverLimit(Account account, Tally tally) {
        return requireNonNull(sales.get(account.saleKey())).allowance(tally.units()) < 0
                || tally.openHolds()
                        > Math.max(
                                Sale.MAX_OPEN_HOLDS,
                                requireNonNull(tallies.get(account)).openHolds());
    }

    private void remember(Reservations.Earlier reservation) {
        earlierById.put(reservation.id(), reservation);
        if (reservation.cartVersion() != null) {
            orderedCarts.add(new Cart(reservation.buyerId(), reservation.cartVersion()));
        }
    }

    private Optional<Refusal> notAdmitted(Basket basket) {
        return basket.first(pick -> {
            if (!pick.needsTurn()) {
                return Optional.empty();
            }
            String sku = pick.product().sku();
            Place place = places.get(basket.accountFor(pick));
            // A limit that was lowered binds at once, though the turn is cut down to it a moment later.
            long units = place == null || !place.isTurnIn(pick.sale())
                    ? 0
                    : Math.min(
                            place.units(),
                            pick.sale().allowance(tallyOf(basket, pick).units()));
            if (place == null || units <= 0) {
                return Optional.of(Code.NOT_ADMITTED.because(
                        "This sale has a waiting room. Join it, and order in your turn.", sku));
            }
            if (!place.productKey().equals(pick.product().key()) || units != pick.quantity()) {
                return Optional.of(Code.NOT_ADMITTED.because(
                        "Your turn is for exactly " + units + " of " + place.productKey() + ".", sku));
            }
            return Optional.empty();
        });
    }

    private Optional<Refusal> soldOut(Basket basket) {
        return basket.first(pick -> {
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

    private Optional<Refusal> overLimit(Basket basket) {
        var asked = new HashMap<Account, Long>();
        return basket.first(pick -> {
            if (pick.needsTurn()) {
                return Optional.empty();
            }
            var account = basket.accountFor(pick);
            long inThisOrder = asked.merge(account, (long) pick.quantity(), Long::sum);
            return pick.sale()
                    .refusalOverLimit(
                            tallyOf(basket, pick).units(),
                            inThisOrder,
                            pick.product().sku());
        });
    }

    private Optional<Refusal> tooManyUnpaid(Basket basket) {
        return basket.first(pick -> pick.needsTurn()
                ? Optional.empty()
                : pick.sale()
                        .refusalOverUnpaid(tallyOf(basket, pick), pick.product().sku()));
    }

    private Tally tallyOf(Basket basket, Basket.Pick pick) {
        return tallies.getOrDefault(basket.accountFor(pick), Tally.NONE);
    }
}
