package dev.stockade.order.provider;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.order.account.Accounts;
import dev.stockade.order.lifecycle.PaymentProcessor;
import dev.stockade.order.payment.Payment;
import dev.stockade.order.payment.ProviderPayment;
import dev.stockade.order.payment.ProviderPayments;
import dev.stockade.order.shop.Shop;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderEdits;
import dev.stockade.order.store.Orders;
import dev.stockade.order.store.Outcome;
import dev.stockade.order.sync.HoldChanges;
import dev.stockade.support.Inputs;
import dev.stockade.support.servlet.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Takes a payment from its page to its capture, so that nobody is charged for a unit that they do not get: the hold is
 * confirmed provisionally before the capture, and for good once that is known. Each step reads the provider before it trusts
 * anything, and is safe to repeat after a crash or beside another instance.
 */
@Component
@ConditionalOnProvider
record PaymentSteps(
        PaymentProvider provider,
        ProviderPayments payments,
        Orders orders,
        OrderEdits edits,
        HoldChanges holds,
        PaymentProcessor processor,
        Accounts accounts,
        Shop shop) {
    private static final String CAPTURE_FAILED = "CAPTURE_FAILED";
    private static final Duration TIME_TO_RECORD = Duration.ofSeconds(5);
    private static final Duration WHILE_BUYER_PAYS = Duration.ofSeconds(5);

    /** When it next needs a step, if it does without news. */
    @Nullable
    Instant advance(ProviderPayment payment) {
        Order order = orders.get(payment.orderId());
        return switch (payment.state()) {
            case WAITING -> open(payment, order);
            case OPEN -> watch(payment, order);
            case AUTHORISED -> settle(payment, order, provider.read(requireNonNull(payment.pageId())));
            case CAPTURED, CLOSED -> null;
        };
    }

    private @Nullable Instant open(ProviderPayment payment, Order order) {
        if (order.status() != Order.Status.PENDING_PAYMENT) {
            return close(payment, null);
        }
        String email = order.delivery() != null
                ? order.delivery().email()
                : accounts.find(order.buyerId()).map(Accounts.Account::email).orElse(null);
        String goods = order.lines().stream()
                .map(line -> line.quantity() + " × " + line.name())
                .collect(Collectors.joining(", "));
        var bill = new PaymentProvider.Bill(
                order.id(),
                Inputs.shortened("#" + order.number() + ": " + goods, Inputs.MAX_NAME_LENGTH),
                order.total(),
                order.currency(),
                email,
                shop.pageOf(order.id()),
                payment.keepAtMost());
        long start = System.nanoTime();
        PaymentProvider.Page page;
        try {
            page = provider.openPage(bill);
        } catch (ProviderException failure) {
            return close(payment, failure.reasonIfDeclined());
        }
        Duration waited = Duration.between(payment.askedAt(), payment.now()).plusNanos(System.nanoTime() - start);
        Instant payBy = Collections.min(
                List.of(payment.payBy().plus(waited).truncatedTo(ChronoUnit.MILLIS), payment.keepAtMost()));
        boolean isHeld =
                command(order, new HoldCommand.KeepUntil(payBy), Hold.SYSTEM).status() == Hold.Status.HELD;
        payments.opened(payment, page.id(), page.url(), payBy);
        return isHeld ? payBy : payment.now();
    }

    /** A page that has been closed cannot have been paid, so closing it is also the last look before the hold lapses. */
    private @Nullable Instant watch(ProviderPayment payment, Order order) {
        String page = requireNonNull(payment.pageId());
        boolean isOver =
                order.status() != Order.Status.PENDING_PAYMENT || !payment.now().isBefore(payment.payBy());
        if (isOver && ProviderException.declined(() -> provider.closePage(page)).isEmpty()) {
            return close(payment, null);
        }
        var standing = provider.read(page);
        return switch (standing.stage()) {
            case OPEN -> isOver ? payment.now().plus(WHILE_BUYER_PAYS) : payment.payBy();
            case ENDED -> close(payment, null);
            case AUTHORISED, CAPTURED -> {
                payments.authorised(payment, requireNonNull(standing.reference()), standing.card());
                ProviderPayment authorised = payments.find(order.id()).orElseThrow();
                yield authorised.state() == ProviderPayment.State.AUTHORISED
                        ? settle(authorised, order, standing)
                        : payment.now();
            }
        };
    }

    private @Nullable Instant settle(ProviderPayment payment, Order order, PaymentProvider.Standing standing) {
        var money = new Payment(order.id(), requireNonNull(payment.reference()), order.total(), provider.name(), false);
        if (standing.stage() == PaymentProvider.Stage.ENDED) {
            return giveUp(
                    payment,
                    order,
                    money,
                    requireNonNullElse(payment.failure(), "The authorisation was cancelled, or has lapsed."));
        }
        if (standing.stage() == PaymentProvider.Stage.OPEN) {
            // The capture is still on its way.
            return payment.now().plus(WHILE_BUYER_PAYS);
        }
        boolean hasUnits = standing.amount() == order.total() && confirmProvisionally(order, money);
        if (standing.stage() == PaymentProvider.Stage.CAPTURED) {
            // Without the units, someone has captured it by hand, and the refund steps return it.
            finish(payment, hasUnits ? money : null);
            return payment.now();
        }
        if (!hasUnits || payment.failure() != null) {
            provider.cancel(money.reference());
            return giveUp(payment, order, money, payment.failure());
        }
        var refusal = ProviderException.declined(() -> provider.capture(money.reference()));
        if (refusal.isPresent()) {
            // An earlier try may be what captured it, so only the next reading decides.
            payments.move(payment, ProviderPayment.State.AUTHORISED, refusal.get());
            return payment.now();
        }
        finish(payment, money);
        return null;
    }

    /** False if the hold has gone, or another payment has it. */
    private boolean confirmProvisionally(Order order, Payment money) {
        Hold.Mark confirmed = command(order, new HoldCommand.ConfirmProvisionally(), money.id())
                .confirmed();
        return confirmed != null && confirmed.by().equals(money.id());
    }

    private void finish(ProviderPayment payment, @Nullable Payment money) {
        if (money != null && processor.report(money, Deadline.in(TIME_TO_RECORD)) instanceof Outcome.Refused refused) {
            throw refused.refusal().raise();
        }
        payments.captured(payment);
    }

    /** For an authorisation that can no longer be captured. A hold that it never had is left alone. */
    private @Nullable Instant giveUp(ProviderPayment payment, Order order, Payment money, @Nullable String failure) {
        if (failure != null && order.status() == Order.Status.PENDING_PAYMENT) {
            edits.explainCancellation(order.id(), CAPTURE_FAILED);
            if (command(order, new HoldCommand.Withdraw(), money.id()).status() == Hold.Status.HELD) {
                edits.explainCancellation(order.id(), null);
            }
        }
        return close(payment, failure);
    }

    private @Nullable Instant close(ProviderPayment payment, @Nullable String failure) {
        payments.move(payment, ProviderPayment.State.CLOSED, failure);
        return null;
    }

    private Hold.State command(Order order, HoldCommand.Action action, String by) {
        HoldOutcome outcome = holds.apply(List.of(new HoldCommand(order.id(), action, by, null)))
                .get(0);
        if (outcome instanceof HoldOutcome.Refused refused) {
            throw refused.refusal().raise();
        }
        return ((HoldOutcome.Found) outcome).hold().state();
    }
}
