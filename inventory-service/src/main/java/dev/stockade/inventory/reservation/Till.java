package dev.stockade.inventory.reservation;

import dev.stockade.inventory.events.OrderEvents;
import dev.stockade.inventory.reservation.Progress.Status;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.inventory.stock.BuyerUnits.Tally;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.web.Code;
import dev.stockade.web.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The state machine of reservations, over the rows that one transaction has locked. Touches no store. */
final class Till {

    /** One change: the reservation after it, and what it does to the stock, if anything. */
    record Step(Reservation reservation, OrderEvents.Type type, Movement.@Nullable Kind moves, String actor) {}

    static final String SYSTEM = "system";

    private static final String BUYER = "buyer";

    private final Map<UUID, Reservation> current = new HashMap<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<RefusedPayments.Owed> owed = new ArrayList<>();
    private final Map<String, UUID> paidUnder;
    private final Instant now;

    /** Holds past their deadline expire first, so a late payment loses even if the expiry loop is behind. */
    Till(Reservations.Locked locked, Map<String, UUID> paidUnder) {
        this.paidUnder = new HashMap<>(paidUnder);
        this.now = locked.now();
        for (Reservation held : locked.reservations()) {
            current.put(held.id(), held);
            if (held.progress().hasLapsedBy(now)) {
                take(new Step(
                        held.with(held.progress().closed(now, Status.EXPIRED)),
                        OrderEvents.Type.EXPIRED,
                        Movement.Kind.EXPIRED,
                        SYSTEM));
            }
        }
    }

    Outcome settle(Settlement settlement) {
        if (settlement.action() instanceof Settlement.Pay pay && hasPaidAnother(pay, settlement.id())) {
            return new Outcome.Refused(Code.REFERENCE_USED.because(
                    "This reference has paid order " + paidUnder.get(pay.reference()) + ". Do not void its charge."));
        }
        Outcome outcome = decide(settlement);
        if (outcome instanceof Outcome.Refused refused
                && settlement.action() instanceof Settlement.Pay pay
                && pay.amount() != null
                && pay.amount() > 0) {
            owed.add(new RefusedPayments.Owed(
                    settlement.id(),
                    pay.reference(),
                    pay.amount(),
                    refused.refusal().code()));
        }
        return outcome;
    }

    /** An amount of 0 is no charge, and an order that release 0.1 let share a reference may have its payment repeated. */
    private boolean hasPaidAnother(Settlement.Pay payment, UUID orderId) {
        Reservation order = current.get(orderId);
        return !paidUnder.getOrDefault(payment.reference(), orderId).equals(orderId)
                && !Objects.equals(payment.amount(), 0L)
                && (order == null
                        || !payment.reference().equals(order.progress().paymentReference()));
    }

    private Outcome decide(Settlement settlement) {
        Reservation order = current.get(settlement.id());
        if (order == null
                || (settlement.buyerId() != null && !settlement.buyerId().equals(order.buyerId()))) {
            return new Outcome.Refused(Refusal.UNKNOWN_ORDER);
        }
        if (settlement.action() instanceof Settlement.Pay payment) {
            return pay(order, payment, settlement.actor());
        }
        if (settlement.action() instanceof Settlement.Refund refund) {
            return refund(order, refund, settlement.actor());
        }
        if (settlement.action() instanceof Settlement.Extend extension) {
            return extend(order, extension, settlement.actor());
        }
        if (settlement.action() instanceof Settlement.Fulfil fulfilment) {
            return fulfil(order, fulfilment, settlement.actor());
        }
        return cancel(order, settlement.buyerId() != null, settlement.actor());
    }

    private Outcome pay(Reservation order, Settlement.Pay payment, String actor) {
        Progress progress = order.progress();
        if (progress.status() == Status.CANCELLED || progress.status() == Status.EXPIRED) {
            return refuse(Code.ORDER_CLOSED, order, "Void the charge.");
        }
        if (progress.paymentReference() != null && !payment.reference().equals(progress.paymentReference())) {
            return refuse(Code.ALREADY_PAID, order, "It was paid under another reference. Void this charge.");
        }
        if (payment.amount() != null && payment.amount() != order.total()) {
            return new Outcome.Refused(Code.AMOUNT_MISMATCH.because(
                    "The order's total is " + order.total() + ", not " + payment.amount() + "."
                            + (progress.paymentReference() == null
                                    ? ""
                                    : " This reference has paid it, so do not void its charge.")));
        }
        if (progress.paidAt() != null) {
            return new Outcome.Repeated(order);
        }
        if (!order.isFree()) {
            paidUnder.put(payment.reference(), order.id());
        }
        return take(new Step(
                order.with(progress.paid(now, payment.reference())), OrderEvents.Type.PAID, Movement.Kind.SOLD, actor));
    }

    private Outcome cancel(Reservation order, boolean byBuyer, String actor) {
        return switch (order.progress().status()) {
            case PENDING_PAYMENT ->
                byBuyer && order.progress().extendedAt() != null
                        ? refuse(Code.ORDER_CLOSED, order, "Its payment has started, so it can no longer be cancelled.")
                        : take(new Step(
                                order.with(order.progress().closed(now, Status.CANCELLED)),
                                OrderEvents.Type.CANCELLED,
                                Movement.Kind.CANCELLED,
                                actor));
            case CANCELLED -> new Outcome.Repeated(order);
            case PAID, REFUNDED, EXPIRED -> refuse(Code.ORDER_CLOSED, order, "It cannot be cancelled.");
        };
    }

    private Outcome refund(Reservation order, Settlement.Refund refund, String actor) {
        var moves = refund.restock() ? Movement.Kind.RESTOCKED : Movement.Kind.WRITTEN_OFF;
        return switch (order.progress().status()) {
            case PAID ->
                take(new Step(
                        order.with(order.progress().refunded(now, refund.restock())),
                        OrderEvents.Type.REFUNDED,
                        moves,
                        actor));
            case REFUNDED ->
                Objects.equals(order.progress().restocked(), refund.restock())
                        ? new Outcome.Repeated(order)
                        : refuse(
                                Code.ALREADY_REFUNDED,
                                order,
                                "Its units were " + (refund.restock() ? "written off" : "restocked")
                                        + ". Correct the stock with an adjustment.");
            case PENDING_PAYMENT, CANCELLED, EXPIRED -> refuse(Code.NOT_PAID, order, "There is nothing to refund.");
        };
    }

    private Outcome extend(Reservation order, Settlement.Extend extension, String actor) {
        return switch (order.progress().status()) {
            case PENDING_PAYMENT ->
                order.progress().extendedAt() != null
                        ? new Outcome.Repeated(order)
                        : take(new Step(
                                order.with(order.progress().extended(now, extension.seconds())),
                                OrderEvents.Type.EXTENDED,
                                null,
                                actor));
            case PAID, REFUNDED -> refuse(Code.ALREADY_PAID, order, "Do not start another payment.");
            case CANCELLED, EXPIRED -> refuse(Code.ORDER_CLOSED, order, "Do not start a payment.");
        };
    }

    private Outcome fulfil(Reservation order, Settlement.Fulfil fulfilment, String actor) {
        if (order.progress().status() != Status.PAID) {
            return refuse(Code.NOT_PAID, order, "Do not ship it.");
        }
        String sent = order.progress().fulfilmentReference();
        if (sent != null && !sent.equals(fulfilment.reference())) {
            return refuse(Code.ALREADY_FULFILLED, order, "It was sent as " + sent + ". Do not ship it again.");
        }
        return sent != null
                ? new Outcome.Repeated(order)
                : take(new Step(
                        order.with(order.progress().fulfilled(now, fulfilment.reference())),
                        OrderEvents.Type.FULFILLED,
                        null,
                        actor));
    }

    private Outcome take(Step step) {
        current.put(step.reservation().id(), step.reservation());
        steps.add(step);
        return new Outcome.Changed(step.reservation());
    }

    private static Outcome refuse(Code code, Reservation order, String advice) {
        return new Outcome.Refused(
                code.because("The order is " + order.progress().status() + ". " + advice));
    }

    /** Every change made, in order. One reservation may have several. */
    List<Step> steps() {
        return steps;
    }

    /** The reservations that changed, as they now stand. */
    List<Reservation> changed() {
        return steps.stream()
                .map(step -> step.reservation().id())
                .distinct()
                .map(current::get)
                .toList();
    }

    List<Movement> movements() {
        var movements = new ArrayList<Movement>();
        for (Step step : steps) {
            if (step.moves() != null) {
                movements.addAll(step.reservation().movements(step.moves()));
            }
        }
        return movements;
    }

    /** What the steps do to their buyers' tallies. An operator's cancellation is not held against the buyer. */
    Map<Account, Tally> tallies() {
        var tallies = new HashMap<Account, Tally>();
        for (Step step : steps) {
            switch (step.type()) {
                case PAID -> step.reservation().countIn(tallies, new Tally(0, -1, 0));
                case EXPIRED -> step.reservation().countIn(tallies, new Tally(-1, -1, 1));
                case CANCELLED ->
                    step.reservation()
                            .countIn(tallies, new Tally(-1, -1, step.actor().equals(BUYER) ? 1 : 0));
                case REFUNDED -> step.reservation().countIn(tallies, new Tally(-1, 0, 0));
                default -> {}
            }
        }
        return tallies;
    }

    List<RefusedPayments.Owed> owed() {
        return owed;
    }
}
