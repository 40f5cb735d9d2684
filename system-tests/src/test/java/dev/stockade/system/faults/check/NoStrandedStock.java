package dev.stockade.system.faults.check;

import static dev.stockade.system.faults.check.Violation.Kind.DOUBLED;
import static dev.stockade.system.faults.check.Violation.Kind.LOST;
import static dev.stockade.system.faults.check.Violation.Kind.OVERSOLD;
import static dev.stockade.system.faults.check.Violation.Kind.STRANDED;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.FinalState.Product;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Order;
import dev.stockade.system.faults.history.Request;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Every unit is accounted for: it was paid for, written off, or can still be bought. */
final class NoStrandedStock implements Check {

    @Override
    public void judge(History history, FinalState state, Consumer<Violation> report) {
        state.orders().values().stream()
                .filter(order -> order.status() == Order.Status.PENDING_PAYMENT)
                .forEach(order -> report.accept(STRANDED.because("the hold never lapsed for", order)));
        for (Product product : state.products()) {
            if (product.held() != 0) {
                report.accept(STRANDED.because(product.sku(), "still has", product.held(), "held"));
            }
            long paidFor = units(state, product, order -> order.status() == Order.Status.PAID);
            if (product.sold() != paidFor) {
                report.accept((product.sold() > paidFor ? STRANDED : LOST)
                        .because(product.sku(), "counts", product.sold(), "sold, and its paid orders", paidFor));
            }
            long available = product.total() - product.held() - product.sold();
            long buyable = state.buyable().getOrDefault(product.sku(), 0L);
            if (buyable != available) {
                report.accept((buyable < available ? STRANDED : OVERSOLD)
                        .because(product.sku(), "shows", available, "available, and", buyable, "could be bought"));
            }
            judgeTotal(history, state, product, report);
        }
    }

    private static void judgeTotal(History history, FinalState state, Product product, Consumer<Violation> report) {
        Set<String> writeOffs = history.of(Request.Refund.class)
                .filter(op -> !op.refused() && !op.request().restock())
                .map(op -> op.request().orderId())
                .collect(Collectors.toSet());
        long withoutRestocks = product.listing().firstTotal()
                - units(
                        state,
                        product,
                        order -> order.status() == Order.Status.REFUNDED && writeOffs.contains(order.id()));
        long least = withoutRestocks + restocked(history, product, Op::succeeded);
        long most = withoutRestocks + restocked(history, product, op -> !op.refused());
        if (product.total() < least) {
            report.accept(STRANDED.because(product.sku(), "has a total of", product.total(), "and was given", least));
        } else if (product.total() > most) {
            report.accept(DOUBLED.because(product.sku(), "has a total of", product.total(), "and was given", most));
        }
    }

    private static long restocked(History history, Product product, Predicate<Op<?>> counts) {
        List<Request.Restock> restocks = history.of(Request.Restock.class)
                .filter(op -> op.request().sku().equals(product.sku()) && counts.test(op))
                .map(Op::request)
                .distinct()
                .toList();
        return restocks.stream().mapToLong(Request.Restock::units).sum();
    }

    private static long units(FinalState state, Product product, Predicate<Order> counts) {
        return state.orders().values().stream()
                .filter(counts)
                .mapToLong(order -> order.unitsOf(product.sku()))
                .sum();
    }
}
