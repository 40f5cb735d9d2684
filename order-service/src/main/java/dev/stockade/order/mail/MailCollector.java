package dev.stockade.order.mail;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.OpenTurns;
import dev.stockade.order.account.Accounts;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.order.events.OrderEvents;
import dev.stockade.order.store.Delivery;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.Orders;
import dev.stockade.support.Digests;
import dev.stockade.support.Loop;
import dev.stockade.support.ShopClock;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.ChangeCursor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Queues the mail that order events and turns call for. It follows them from the side, so no checkout waits for it. */
@Component
class MailCollector {
    private record Unread(long after, long upTo) {}

    private static final int EVENTS_AT_ONCE = 500;

    /** A shop that turns its mail on again does not write about what happened long ago. */
    private static final Duration OLDEST_NEWS = Duration.ofDays(3);

    private static final Map<OrderEvents.Type, Letter.Kind> KINDS = Map.of(
            OrderEvents.Type.PAID,
            Letter.Kind.RECEIPT,
            OrderEvents.Type.EXPIRED,
            Letter.Kind.LAPSED,
            OrderEvents.Type.CANCELLED,
            Letter.Kind.NOT_CAPTURED,
            OrderEvents.Type.FULFILLED,
            Letter.Kind.PARCEL,
            OrderEvents.Type.PART_REFUNDED,
            Letter.Kind.REFUND,
            OrderEvents.Type.REFUNDED,
            Letter.Kind.REFUND);

    private final MailQueue queue;
    private final OrderEvents events;
    private final Orders orders;
    private final Accounts accounts;
    private final InventoryClient inventory;
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private ChangeCursor turns = ChangeCursor.START;

    MailCollector(
            MailQueue queue,
            OrderEvents events,
            Orders orders,
            Accounts accounts,
            InventoryClient inventory,
            JdbcClient jdbc,
            TransactionTemplate transaction) {
        this.queue = queue;
        this.events = events;
        this.orders = orders;
        this.accounts = accounts;
        this.inventory = inventory;
        this.jdbc = jdbc;
        this.transaction = transaction;
    }

    /** In a rush it falls behind, and so takes little from the sale. */
    @Bean
    Loop orderMailLoop() {
        return Loop.frugal("order-mail", Duration.ofMillis(250), 10, () -> {
            if (queue.isOn()) {
                transaction.executeWithoutResult(status -> collectEvents());
            }
        });
    }

    @Bean
    Loop turnMailLoop() {
        return Loop.draining(
                "turn-mail", Duration.ofMillis(500), () -> queue.isOn() && accounts.exist() && collectTurns());
    }

    private void collectEvents() {
        jdbc.sql("insert into bookmark values ('mail', last_event_id()) on conflict do nothing")
                .update();
        var unread = jdbc.sql(
                        "select position as after, last_event_id() as up_to from bookmark where name = 'mail' and position < last_event_id() for update skip locked")
                .query(Unread.class)
                .optional();
        if (unread.isEmpty()) {
            return;
        }
        long reached = unread.get().upTo();
        // With no accounts there is nobody to write to.
        if (accounts.exist()) {
            var fresh = events.pendingAfter(unread.get().after(), EVENTS_AT_ONCE);
            reached = fresh.get(fresh.size() - 1).id();
            var unused = ByteLimit.BATCH.inParts(
                    fresh.stream().filter(MailCollector::callsForMail).toList(),
                    OrderEvents.Pending::bytes,
                    this::queueMailFor);
        }
        jdbc.sql("update bookmark set position = ? where name = 'mail'")
                .param(reached)
                .update();
    }

    private static boolean callsForMail(OrderEvents.Pending event) {
        return KINDS.containsKey(event.type())
                && event.at().isAfter(ShopClock.now().minus(OLDEST_NEWS));
    }

    private List<OrderEvents.Pending> queueMailFor(List<OrderEvents.Pending> fresh) {
        var byId = orders.byId(fresh.stream().map(OrderEvents.Pending::orderId).toList());
        var buyers = accounts.of(byId.values().stream().map(Order::buyerId).toList());
        var mails = new ArrayList<Mail>();
        for (var event : fresh) {
            Order order = requireNonNull(byId.get(event.orderId()));
            var account = buyers.get(order.buyerId());
            Letter.Kind kind = requireNonNull(KINDS.get(event.type()));
            if (account != null && isNews(kind, order)) {
                recipientOf(order, account)
                        .ifPresent(to -> mails.add(new Mail(
                                keyOf(kind, event, order),
                                order.buyerId(),
                                to,
                                account.language(),
                                letterAbout(kind, order),
                                null)));
            }
        }
        queue.add(mails);
        return fresh;
    }

    private static boolean isNews(Letter.Kind kind, Order order) {
        return switch (kind) {
            case NOT_CAPTURED -> order.cancelReason() != null;
            case PARCEL -> order.fulfilment().fulfilledAt() != null;
            default -> true;
        };
    }

    /** A letter about a refund gives the sum so far, so refunds that come together share one. */
    private static String keyOf(Letter.Kind kind, OrderEvents.Pending event, Order order) {
        return kind == Letter.Kind.REFUND ? order.id() + " refunded " + order.refunded() : event.key();
    }

    /** Anyone can type a stranger's address on an order, so until it is paid the address that signed in comes first. */
    private static Optional<String> recipientOf(Order order, Accounts.Account account) {
        var typed = Optional.ofNullable(order.delivery()).map(Delivery::email);
        var signedIn = Optional.ofNullable(account.email());
        return order.paidAt() == null ? signedIn.or(() -> typed) : typed.or(() -> signedIn);
    }

    private static Letter letterAbout(Letter.Kind kind, Order order) {
        var lines = kind == Letter.Kind.PARCEL ? order.fulfilment().linesInParcel(order.lines()) : order.lines();
        return new Letter.AboutOrder(
                kind,
                order.id(),
                lines,
                order.charges(),
                order.total(),
                order.refunded(),
                order.currency(),
                order.delivery(),
                order.fulfilment().fulfilmentReference(),
                order.fulfilment().trackingUrl());
    }

    /** True when more are waiting. Every instance reads them, and the key lets one mail through for each place. */
    private boolean collectTurns() {
        OpenTurns open = inventory.turnsAfter(turns);
        var buyers =
                accounts.of(open.turns().stream().map(OpenTurns.Turn::buyerId).toList());
        var mails = new ArrayList<Mail>();
        for (var turn : open.turns()) {
            var account = buyers.get(turn.buyerId());
            if (account != null && account.email() != null) {
                var letter = new Letter.Turn(
                        turn.saleId(),
                        turn.saleName(),
                        Math.max(
                                0,
                                Duration.between(ShopClock.now(), turn.endsAt()).toSeconds()));
                mails.add(new Mail(
                        "turn " + Digests.hex(turn.saleId(), turn.buyerId(), Long.toString(turn.rank())),
                        turn.buyerId(),
                        account.email(),
                        account.language(),
                        letter,
                        turn.endsAt()));
            }
        }
        queue.add(mails);
        turns = open.next();
        return open.more();
    }
}
