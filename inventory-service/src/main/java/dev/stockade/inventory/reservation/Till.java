package dev.stockade.inventory.reservation;

import dev.stockade.inventory.reservation.Reservation.Status;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.web.Code;
import dev.stockade.web.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The state machine of reservations, over the rows that one transaction has locked. Touches no store. */
final class Till {

    private final Map<UUID, Reservation> current = new HashMap<>();
    private final List<Reservation> steps = new ArrayList<>();
    private final List<Movement> movements = new ArrayList<>();
    private final Instant now;

    /** Holds past their deadline expire first, so a late payment loses even if the expiry loop is behind. */
    Till(Reservations.Locked locked) {
        this.now = locked.now();
        for (Reservation reservation : locked.reservations()) {
            current.put(reservation.id(), reservation);
            if (reservation.hasLapsedBy(now)) {
                step(reservation.closed(Status.EXPIRED, now), Movement.Kind.EXPIRED);
            }
        }
    }

    Outcome settle(Settlement settlement) {
        Reservation reservation = current.get(settlement.id());
        if (reservation == null
                || (settlement.buyerId() != null && !settlement.buyerId().equals(reservation.buyerId()))) {
            return new Outcome.Refused(Refusal.UNKNOWN_ORDER);
        }
        if (settlement.action() instanceof Settlement.Pay payment) {
            return pay(reservation, payment);
        }
        if (settlement.action() instanceof Settlement.Refund refund) {
            return refund(reservation, refund);
        }
        return cancel(reservation);
    }

    private Outcome pay(Reservation reservation, Settlement.Pay payment) {
        if (reservation.status() == Status.CANCELLED || reservation.status() == Status.EXPIRED) {
            return refuse(Code.ORDER_CLOSED, reservation, "Void the charge.");
        }
        boolean paid = reservation.paymentReference() != null;
        if (paid && !payment.reference().equals(reservation.paymentReference())) {
            return refuse(Code.ALREADY_PAID, reservation, "It was paid under another reference. Void this charge.");
        }
        if (payment.amount() != null && payment.amount() != reservation.total()) {
            return new Outcome.Refused(Code.AMOUNT_MISMATCH.because(
                    "The order's total is " + reservation.total() + ", not " + payment.amount() + "."));
        }
        return paid
                ? new Outcome.Repeated(reservation)
                : step(reservation.paid(now, payment.reference()), Movement.Kind.SOLD);
    }

    private Outcome cancel(Reservation reservation) {
        return switch (reservation.status()) {
            case PENDING_PAYMENT -> step(reservation.closed(Status.CANCELLED, now), Movement.Kind.CANCELLED);
            case CANCELLED -> new Outcome.Repeated(reservation);
            case PAID, REFUNDED, EXPIRED -> refuse(Code.ORDER_CLOSED, reservation, "It cannot be cancelled.");
        };
    }

    private Outcome refund(Reservation reservation, Settlement.Refund refund) {
        return switch (reservation.status()) {
            case PAID ->
                step(
                        reservation.closed(Status.REFUNDED, now),
                        refund.restock() ? Movement.Kind.RESTOCKED : Movement.Kind.WRITTEN_OFF);
            case REFUNDED -> new Outcome.Repeated(reservation);
            case PENDING_PAYMENT, CANCELLED, EXPIRED ->
                refuse(Code.NOT_PAID, reservation, "There is nothing to refund.");
        };
    }

    private Outcome step(Reservation next, Movement.Kind kind) {
        current.put(next.id(), next);
        steps.add(next);
        movements.addAll(next.movements(kind));
        return new Outcome.Changed(next);
    }

    private static Outcome refuse(Code code, Reservation reservation, String advice) {
        return new Outcome.Refused(code.because("The order is " + reservation.status() + ". " + advice));
    }

    /** Every change made, in order. One reservation may have several. */
    List<Reservation> steps() {
        return steps;
    }

    /** The reservations that changed, as they now stand. */
    List<Reservation> changed() {
        return steps.stream().map(Reservation::id).distinct().map(current::get).toList();
    }

    List<Movement> movements() {
        return movements;
    }
}
