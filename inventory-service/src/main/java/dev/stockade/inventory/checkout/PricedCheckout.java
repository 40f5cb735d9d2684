package dev.stockade.inventory.checkout;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.hold.HoldLifecycle;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** One checkout beside its products and their sales, and the rules that no other checkout bears on. */
record PricedCheckout(HoldRequest request, List<Pick> picks) {

    record Pick(Product product, Sale sale, int quantity) {
        /** A turn holds its units already, and its buyer's unpaid orders were counted at the join. */
        boolean needsTurn() {
            return sale.waitingRoom() != null;
        }
    }

    Optional<Refusal> tooLate() {
        return now().toEpochMilli() > request.deadline() ? Optional.of(Refusal.UNAVAILABLE) : Optional.empty();
    }

    Optional<Refusal> noPass() {
        return first(pick -> pick.sale()
                .refusalUnlessPassed(
                        request.hasPassFor(pick.sale().key()), pick.product().sku()));
    }

    Optional<Refusal> notOpen(Predicate<Account> isMember) {
        return first(pick -> pick.sale()
                .refusalUnlessOpen(
                        isMember.test(accountFor(pick)), pick.product().sku()));
    }

    Optional<Refusal> priceChanged() {
        Long expected = request.expectedTotal();
        if (expected == null || expected == total()) {
            return Optional.empty();
        }
        return Optional.of(ErrorCode.PRICE_CHANGED.because(
                "The total is now " + total() + ", not " + expected + ". Check the prices and order again."));
    }

    /** The refusal of the first line that breaks the rule. */
    Optional<Refusal> first(Function<Pick, Optional<Refusal>> rule) {
        for (Pick pick : picks) {
            Optional<Refusal> refusal = rule.apply(pick);
            if (refusal.isPresent()) {
                return refusal;
            }
        }
        return Optional.empty();
    }

    Account accountFor(Pick pick) {
        return new Account(pick.sale().key(), request.buyerId());
    }

    /** By the database's clock. */
    Instant now() {
        return picks.get(0).sale().readAt();
    }

    Hold hold(String currency) {
        var lines = new ArrayList<Hold.Line>();
        int holdSeconds = Integer.MAX_VALUE;
        for (Pick pick : picks) {
            Product product = pick.product();
            lines.add(new Hold.Line(
                    product.sku(),
                    product.name(),
                    product.optionsOfLine(),
                    product.price(),
                    pick.quantity(),
                    pick.sale().key(),
                    pick.sale().ships() ? Boolean.TRUE : null,
                    null));
            holdSeconds = Math.min(holdSeconds, pick.sale().holdSeconds());
        }

        return new Hold(
                request.id(),
                request.buyerId(),
                request.fingerprint(),
                request.cartVersion(),
                lines,
                total(),
                currency,
                request.note(),
                now(),
                HoldLifecycle.firstState(total() == 0 && !Hold.Line.anyShips(lines), now(), holdSeconds));
    }

    private long total() {
        long total = 0;
        for (Pick pick : picks) {
            total += (long) pick.product().price() * pick.quantity();
        }
        return total;
    }
}
