package dev.stockade.inventory.waitingroom;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Join;
import dev.stockade.contracts.Place;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What a join does to its buyer's place, and who gets a turn. Touches no store. */
final class TurnRules {

    sealed interface Decision {}

    /** The place is what the buyer asks for already. */
    record Keep() implements Decision {}

    record Enter(Places.Entry entry) implements Decision {}

    record Refuse(Refusal refusal) implements Decision {}

    private TurnRules() {}

    static Decision decide(
            Join join,
            Sale sale,
            Product product,
            @Nullable Place place,
            BuyerUnits.Tally buyer,
            boolean member,
            RandomGenerator draw) {
        var barred = sale.refusalUnlessPassed(join.hasPass(), product.sku()).or(() -> refusalIfRemoved(place, product));
        if (barred.isPresent()) {
            return new Refuse(barred.get());
        }
        if (place != null && isSameWish(place, sale, product, join.quantity())) {
            return new Keep();
        }
        var refusal = sale.refusalWhenClosed(product.sku())
                .or(() -> sale.refusalOverLimit(buyer.units(), join.quantity(), product.sku()));
        if (refusal.isPresent()) {
            return new Refuse(refusal.get());
        }
        if (place != null && place.state() == Place.State.ORDERED && buyer.openHolds() > 0) {
            // One order at a time. The answer shows the buyer the one to pay first.
            return new Keep();
        }
        return sale.refusalOverUnpaid(buyer, product.sku())
                .<Decision>map(Refuse::new)
                .orElseGet(() -> new Enter(new Places.Entry(
                        Account.of(join),
                        product.key(),
                        join.quantity(),
                        rankFor(place, sale, member, draw),
                        member,
                        turnLeft(place, sale),
                        place == null)));
    }

    /**
     * The units for each buyer from the front, given what each may have, until they are gone. The last one is offered what
     * remains, so that a large request blocks nobody.
     */
    static List<Integer> grant(List<Integer> allowed, int available) {
        var granted = new ArrayList<Integer>();
        int left = available;
        for (int i = 0; i < allowed.size() && left > 0; i++) {
            granted.add(Math.min(left, allowed.get(i)));
            left -= granted.get(i);
        }
        return granted;
    }

    private static boolean isSameWish(Place place, Sale sale, Product product, int quantity) {
        return isQueued(place, sale)
                && place.productKey().equals(product.key())
                && (place.quantity() == quantity || Objects.equals(place.granted(), quantity));
    }

    private static boolean isQueued(Place place, Sale sale) {
        return place.state() == Place.State.WAITING || sale.isTurn(place);
    }

    private static Optional<Refusal> refusalIfRemoved(@Nullable Place place, Product product) {
        return place != null && place.state() == Place.State.REMOVED
                ? Optional.of(ErrorCode.NOT_ADMITTED.because(
                        "The shop has taken you out of this sale's queue. Contact the shop.", product.sku()))
                : Optional.empty();
    }

    /** A rank is drawn once and kept, so joining again is not another draw. */
    private static Draw.Rank rankFor(@Nullable Place place, Sale sale, boolean member, RandomGenerator draw) {
        if (place == null) {
            return Draw.first(sale, member, draw);
        }
        return isQueued(place, sale) ? new Draw.Rank(place.rank(), false) : Draw.back(sale, member);
    }

    /** Changing one's mind buys no time. A turn whose clock has stopped would start afresh anyway. */
    private static @Nullable Duration turnLeft(@Nullable Place place, Sale sale) {
        return place != null
                        && sale.isTurn(place)
                        && sale.stateFor(place.member()) == Sale.State.OPEN
                        && !sale.checkoutIsDown()
                ? Duration.between(sale.readAt(), requireNonNull(place.turnEndsAt()))
                        .truncatedTo(ChronoUnit.MILLIS)
                : null;
    }
}
