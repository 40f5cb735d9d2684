package dev.stockade.inventory.checkout;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.contracts.Place;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.hold.HoldEffects;
import dev.stockade.inventory.hold.Holds;
import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.inventory.stock.BuyerUnits.Tally;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The rules of a checkout, over what the ledger held when a batch read it. Touches no store. */
final class CheckoutRules {

    private record Cart(String buyerId, String version) {}

    private final Map<String, Product> products;
    private final Map<String, Sale> sales;
    private final Map<Account, Tally> tallies;
    private final Map<Account, Place> places;
    private final Predicate<Account> isMember;
    private final Map<Place, UUID> usedTurns = new HashMap<>();
    private final Map<UUID, Holds.Earlier> earlierById = new HashMap<>();
    private final Set<Cart> orderedCarts = new HashSet<>();
    private final Map<String, Integer> takenUnits = new HashMap<>();
    private final String currency;

    CheckoutRules(
            Map<String, Product> products,
            Map<String, Sale> sales,
            Map<Account, Tally> tallies,
            Map<Account, Place> places,
            Predicate<Account> isMember,
            List<Holds.Earlier> earlier,
            String currency) {
        this.products = products;
        this.sales = sales;
        this.tallies = new HashMap<>(tallies);
        this.places = new HashMap<>(places);
        this.isMember = isMember;
        this.currency = currency;
        earlier.forEach(this::remember);
    }

    /** What the request would get now. Nothing is taken until {@link #take}. */
    HoldOutcome judge(HoldRequest request) {
        var earlier = earlierById.get(request.id());
        if (earlier != null) {
            Hold replayed = earlier.replayed();
            return replayed != null && replayed.fingerprint().equals(request.fingerprint())
                    ? new HoldOutcome.Unchanged(replayed)
                    : new HoldOutcome.Refused(Refusal.KEY_REUSED);
        }
        if (request.cartVersion() != null
                && orderedCarts.contains(new Cart(request.buyerId(), request.cartVersion()))) {
            return new HoldOutcome.Refused(
                    ErrorCode.CART_CHANGED.because("This cart has been ordered already. See your orders."));
        }
        if (request.items().isEmpty()) {
            return new HoldOutcome.Refused(Refusal.CART_EMPTY);
        }
        var picks = new ArrayList<PricedCheckout.Pick>();
        for (var item : request.items()) {
            Product product = products.get(item.productKey());
            if (product == null || product.saleKey() == null) {
                return new HoldOutcome.Refused(Refusal.unknownProduct(item.sku()));
            }
            picks.add(new PricedCheckout.Pick(product, requireNonNull(sales.get(product.saleKey())), item.quantity()));
        }
        var checkout = new PricedCheckout(request, picks);
        return checkout.tooLate()
                .or(checkout::noPass)
                .or(() -> checkout.notOpen(isMember))
                .or(() -> notAdmitted(checkout))
                .or(checkout::priceChanged)
                .or(() -> soldOut(checkout))
                .or(() -> overLimit(checkout))
                .or(() -> tooManyUnpaid(checkout))
                .<HoldOutcome>map(HoldOutcome.Refused::new)
                .orElseGet(() -> new HoldOutcome.Changed(checkout.hold(currency)));
    }

    /** Judges the requests in their order, each after the holds of those before it. */
    List<HoldOutcome> decide(List<HoldRequest> requests) {
        var outcomes = new ArrayList<HoldOutcome>();
        for (var request : requests) {
            HoldOutcome outcome = judge(request);
            if (outcome instanceof HoldOutcome.Changed changed) {
                take(changed.hold());
            }
            outcomes.add(outcome);
        }
        return outcomes;
    }

    /** Counts the hold against those that are judged after it. */
    void take(Hold hold) {
        remember(new Holds.Earlier(hold.id(), hold.buyerId(), hold.cartVersion(), hold));
        for (var line : hold.lines()) {
            var account = new Account(line.sale(), hold.buyerId());
            Place turn = places.remove(account);
            if (turn == null) {
                takenUnits.merge(Inputs.keyOf(line.sku()), line.quantity(), Integer::sum);
            } else {
                usedTurns.put(turn, hold.id());
            }
        }
        var effects = new HoldEffects();
        effects.addNew(hold);
        effects.tallies().forEach((account, more) -> tallies.merge(account, more, Tally::plus));
    }

    /** The turns that {@link #take} has used, each with the hold that used it. */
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

    /** The most that a buyer may have once this batch is written. A turn may have let them past the bounds on unpaid orders. */
    Tally mostFor(Account account) {
        Sale sale = requireNonNull(sales.get(account.saleKey()));
        Tally judged = requireNonNull(tallies.get(account));
        int unpaid = sale.maxUnpaidOrders() == null ? BuyerUnits.MAX_UNPAID : sale.maxUnpaidOrders() - 1;
        return new Tally(
                sale.allowance(0),
                Math.max(Sale.MAX_OPEN_HOLDS, judged.openHolds()),
                Math.max(unpaid, judged.unpaid()));
    }

    private void remember(Holds.Earlier hold) {
        earlierById.put(hold.id(), hold);
        if (hold.cartVersion() != null) {
            orderedCarts.add(new Cart(hold.buyerId(), hold.cartVersion()));
        }
    }

    private Optional<Refusal> notAdmitted(PricedCheckout checkout) {
        return checkout.first(pick -> {
            if (!pick.needsTurn()) {
                return Optional.empty();
            }
            String sku = pick.product().sku();
            Place place = places.get(checkout.accountFor(pick));
            // A limit that was lowered binds at once, though the turn is cut down to it a moment later.
            long units = place == null || !pick.sale().isTurn(place)
                    ? 0
                    : Math.min(
                            place.units(),
                            pick.sale().allowance(tallyOf(checkout, pick).units()));
            if (place == null || units <= 0) {
                return Optional.of(ErrorCode.NOT_ADMITTED.because(
                        "This sale has a waiting room. Join it, and order in your turn.", sku));
            }
            if (!place.productKey().equals(pick.product().key()) || units != pick.quantity()) {
                return Optional.of(ErrorCode.NOT_ADMITTED.because(
                        "Your turn is for exactly " + units + " of " + place.productKey() + ".", sku));
            }
            return Optional.empty();
        });
    }

    private Optional<Refusal> soldOut(PricedCheckout checkout) {
        return checkout.first(pick -> {
            Product product = pick.product();
            int left = product.available() - takenUnits.getOrDefault(product.key(), 0);
            if (pick.needsTurn() || pick.quantity() <= left) {
                return Optional.empty();
            }
            String detail =
                    product.sku() + " has " + left + " available, and the order asks for " + pick.quantity() + ".";
            return Optional.of(ErrorCode.SOLD_OUT.because(detail, product.sku()));
        });
    }

    private Optional<Refusal> overLimit(PricedCheckout checkout) {
        var asked = new HashMap<Account, Long>();
        return checkout.first(pick -> {
            if (pick.needsTurn()) {
                return Optional.empty();
            }
            var account = checkout.accountFor(pick);
            long inThisOrder = asked.merge(account, (long) pick.quantity(), Long::sum);
            return pick.sale()
                    .refusalOverLimit(
                            tallyOf(checkout, pick).units(),
                            inThisOrder,
                            pick.product().sku());
        });
    }

    private Optional<Refusal> tooManyUnpaid(PricedCheckout checkout) {
        return checkout.first(pick -> pick.needsTurn()
                ? Optional.empty()
                : pick.sale()
                        .refusalOverUnpaid(
                                tallyOf(checkout, pick), pick.product().sku()));
    }

    private Tally tallyOf(PricedCheckout checkout, PricedCheckout.Pick pick) {
        return tallies.getOrDefault(checkout.accountFor(pick), Tally.NONE);
    }
}
