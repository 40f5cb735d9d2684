package dev.stockade.system.faults.check;

import static dev.stockade.system.faults.check.Violation.Kind.WRONG;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Injection;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Order;
import dev.stockade.system.faults.history.Request;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The rest of the contract: orders are whole, only a request changes one, and no fault shows as a crash. */
final class TrueAnswers implements Check {

    /** The clearing of a cart can be put off by this much, and so fall into a later fault. */
    private static final long MILLIS_TO_CLEAR = 10_000;

    @Override
    public void judge(History history, FinalState state, Consumer<Violation> report) {
        state.auditFindings().forEach(finding -> report.accept(WRONG.because("the audit found", finding)));
        history.of(Request.Audit.class)
                .filter(audit -> audit.succeeded() && !audit.body().path("ok").asBoolean())
                .forEach(audit -> report.accept(WRONG.because("an audit during the round failed:", audit)));
        history.ops().stream()
                .filter(op -> !op.succeeded() && !isOrdinary(op))
                .forEach(op -> report.accept(WRONG.because("a well-formed request got", op)));
        for (var buy : history.acknowledgements()) {
            if (!buy.order().orElseThrow().units().equals(buy.request().lines())) {
                report.accept(WRONG.because("the order is not what was asked for:", buy));
            }
        }
        judgeEndings(history, state, report);
        judgeCarts(history, state, report);
    }

    /** Whether the waiting room was right to refuse is for {@link FairQueue} to say. */
    private static boolean isOrdinary(Op<?> failure) {
        return Set.of(0, 409, 429, 503).contains(failure.status())
                || failure.code().equals("NOT_ADMITTED")
                || (failure.status() == 412 && failure.request() instanceof Request.Edit)
                || (failure.code().equals("UNKNOWN_PRODUCT")
                        && (failure.request() instanceof Request.Join
                                || (failure.request() instanceof Request.Buy buy
                                        && buy.key().equals("turn"))))
                || (failure.status() == 404 && failure.request() instanceof Request.ReadPlace);
    }

    private static void judgeEndings(History history, FinalState state, Consumer<Violation> report) {
        Set<Request> mayHaveWorked = history.ops().stream()
                .filter(op -> !op.refused())
                .map(Op::request)
                .collect(Collectors.toSet());
        for (Order order : state.orders().values()) {
            boolean paid = mayHaveWorked.contains(new Request.Pay(order.id(), order.paymentReference()));
            boolean refunded = mayHaveWorked.contains(new Request.Refund(order.id(), true))
                    || mayHaveWorked.contains(new Request.Refund(order.id(), false));
            boolean explained = switch (order.status()) {
                case PAID -> paid;
                case REFUNDED -> paid && refunded;
                case CANCELLED -> mayHaveWorked.contains(new Request.Cancel(order.id()));
                case EXPIRED, PENDING_PAYMENT -> true;
            };
            if (!explained) {
                report.accept(WRONG.because("no request explains", order));
            }
        }
        history.of(Request.Pay.class).filter(Op::refused).forEach(payment -> {
            Order order = state.orders().get(payment.request().orderId());
            if (order != null && payment.request().reference().equals(order.paymentReference())) {
                report.accept(WRONG.because("a charge was to be voided, and paid its order:", payment));
            }
        });
    }

    /** Each cart buyer orders one whole cart, so it must end empty, unless Redis went back to a time when it was not. */
    private static void judgeCarts(History history, FinalState state, Consumer<Violation> report) {
        Set<String> ordered = state.orders().values().stream()
                .filter(order ->
                        history.injections().stream().noneMatch(injection -> mayUndoClearing(injection, order)))
                .map(Order::buyerId)
                .collect(Collectors.toSet());
        Set<String> orderedVersions = history.of(Request.Buy.class)
                .filter(op -> op.request().cartVersion() != null
                        && ordered.contains(op.request().buyerId()))
                .map(op -> op.request().cartVersion())
                .collect(Collectors.toSet());
        history.of(Request.ReadCart.class)
                .filter(read -> read.succeeded() && read.start() >= state.takenAt())
                .filter(read ->
                        orderedVersions.contains(read.body().path("version").asString()))
                .forEach(read -> report.accept(WRONG.because("an ordered cart was never cleared:", read)));
    }

    private static boolean mayUndoClearing(Injection injection, Order order) {
        long orderedAt = order.createdAt().toEpochMilli();
        return Set.of(Injection.Reach.REDIS_ROLLED_BACK, Injection.Reach.REDIS_AND_ONE_OF_TWO)
                        .contains(injection.reach())
                && orderedAt > injection.start() - MILLIS_TO_CLEAR
                && orderedAt < injection.end();
    }
}
