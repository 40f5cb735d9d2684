package dev.stockade.system.faults.check;

import static dev.stockade.system.faults.check.Violation.Kind.OVERSOLD;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.FinalState.Listing;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Order;
import dev.stockade.system.faults.history.Request;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Buyers never held more than there was, at any moment. The final figures alone would miss an oversell that a later
 * expiry or restock made good, so this replays the history, giving the shop the benefit of every doubt: units count as
 * taken only from their acknowledgement, and as back from the moment that anything may have returned them.
 */
final class NoOversell implements Check {

    /** Units that can be taken: a product's stock, or what one buyer may have of a sale. */
    private record Pool(String name, long size) {}

    private record Change(long at, Pool pool, long taken) {}

    @Override
    public void judge(History history, FinalState state, Consumer<Violation> report) {
        var listings = new HashMap<String, Listing>();
        for (var product : state.products()) {
            listings.put(product.sku(), product.listing());
            if (product.held() + product.sold() > product.total()) {
                report.accept(OVERSOLD.because(
                        product.sku(), "ends with", product.held() + product.sold(), "taken of", product.total()));
            }
        }
        history.of(Request.ReadStock.class)
                .filter(Op::succeeded)
                .filter(read -> read.body().path("held").asLong()
                                + read.body().path("sold").asLong()
                        > read.body().path("total").asLong())
                .forEach(read -> report.accept(OVERSOLD.because("the operator saw", read)));

        var taken = new HashMap<Pool, Long>();
        for (Change change : changes(history, state, listings)) {
            long excess = taken.merge(change.pool(), change.taken(), Long::sum)
                    - change.pool().size();
            if (change.taken() > 0 && excess > 0) {
                report.accept(OVERSOLD.because(change.pool().name(), "was exceeded by", excess, "at", change.at()));
            }
        }
    }

    private static List<Change> changes(History history, FinalState state, Map<String, Listing> listings) {
        var changes = new ArrayList<Change>();
        history.attempts(Request.Restock.class)
                .forEach((restock, attempts) -> attempts.stream()
                        .filter(op -> !op.refused())
                        .mapToLong(Op::start)
                        .min()
                        .ifPresent(at ->
                                changes.add(new Change(at, stockOf(listings.get(restock.sku())), -restock.units()))));

        var cancelled = new HashMap<String, Long>();
        history.of(Request.Cancel.class)
                .filter(op -> !op.refused())
                .forEach(op -> cancelled.merge(op.request().orderId(), op.start(), Math::min));
        var refunded = new HashMap<String, Op<Request.Refund>>();
        history.of(Request.Refund.class)
                .filter(op -> !op.refused())
                .forEach(op -> refunded.merge(op.request().orderId(), op, (a, b) -> a.start() < b.start() ? a : b));

        for (var acknowledgement : history.acknowledgements()) {
            Order told = acknowledgement.order().orElseThrow();
            Order order = state.orders().getOrDefault(told.id(), told);
            var refund = refunded.get(order.id());
            long until = order.status().wasPaid()
                    ? (refund == null ? Long.MAX_VALUE : refund.start())
                    : Math.min(order.expiresAt().toEpochMilli(), cancelled.getOrDefault(order.id(), Long.MAX_VALUE));
            boolean writtenOff = order.status().wasPaid()
                    && refund != null
                    && !refund.request().restock();
            for (var line : order.lines()) {
                Listing listing = listings.get(line.sku());
                long from = acknowledgement.end();
                hold(changes, stockOf(listing), line.quantity(), from, writtenOff ? Long.MAX_VALUE : until);
                if (listing.limitPerBuyer() != null) {
                    var limit = new Pool(
                            "the limit of " + order.buyerId() + " in " + listing.sale(), listing.limitPerBuyer());
                    hold(changes, limit, line.quantity(), from, until);
                }
            }
        }
        // Within one millisecond, units come back before they are taken again.
        changes.sort(Comparator.comparingLong(Change::at).thenComparingLong(Change::taken));
        return changes;
    }

    private static void hold(List<Change> changes, Pool pool, int units, long from, long until) {
        if (from < until) {
            changes.add(new Change(from, pool, units));
            changes.add(new Change(until, pool, -units));
        }
    }

    private static Pool stockOf(Listing listing) {
        return new Pool("the stock of " + listing.sku(), listing.firstTotal());
    }
}
