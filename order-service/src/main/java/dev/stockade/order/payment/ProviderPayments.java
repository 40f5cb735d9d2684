package dev.stockade.order.payment;

import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * The payments that go through the provider. Each row says when it next needs a step, and any instance may take that.
 * A step changes a row only from the state that it found, so one that was overtaken while frozen changes nothing.
 */
@Repository
public record ProviderPayments(JdbcClient jdbc) {
    /** The most by which the provider's slowness lengthens a hold. */
    public static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    private static final String COLUMNS = "*, clock_timestamp() as now";
    private static final String WAKE =
            "update provider_payment set wakes = wakes + 1, due_at = least(due_at, now()) where ";

    public Optional<ProviderPayment> find(UUID orderId) {
        return Optional.ofNullable(byOrder(List.of(orderId)).get(orderId));
    }

    public Map<UUID, ProviderPayment> byOrder(Collection<UUID> orderIds) {
        return jdbc
                .sql("select " + COLUMNS + " from provider_payment where order_id = any(?::uuid[])")
                .param(Sql.array(orderIds))
                .query(ProviderPayment.class)
                .list()
                .stream()
                .collect(Collectors.toMap(ProviderPayment::orderId, payment -> payment));
    }

    /** Asks for each order's page, or for another if the last was closed or refused some seconds ago and the hold has time left. */
    public void ask(Map<UUID, Instant> holdEnds) {
        jdbc.sql("""
                        insert into provider_payment as p (order_id, state, pay_by, keep_at_most, due_at)
                        select id, 'WAITING', ends, ends + :longest::interval, now()
                        from unnest(:orders::uuid[], :ends::timestamptz[]) asked (id, ends) order by id
                        on conflict (order_id) do update
                        set state = 'WAITING', asked_at = now(), pay_by = excluded.pay_by, due_at = now(), wakes = p.wakes + 1,
                            page_id = null, page_url = null, reference = null, failure = null
                        where p.state = 'CLOSED' and excluded.pay_by > now() + interval '10 seconds'
                          and (p.failure is null or p.claimed_at < now() - interval '15 seconds')
                        """)
                .param("orders", Sql.array(holdEnds.keySet()))
                .param("ends", Sql.array(holdEnds.values()))
                .param("longest", LONGEST_WAIT.toString())
                .update();
    }

    /** For orders that have closed. Belongs in the transaction that says so. */
    public Query<Void> wakeQuery(Collection<UUID> orderIds) {
        return wakeQuery(orderIds, "state <> 'CLOSED'");
    }

    public void wake(UUID orderId) {
        wakeQuery(List.of(orderId)).update(jdbc);
    }

    public void wakeIfOpen(Collection<UUID> orderIds) {
        wakeQuery(orderIds, "state = 'OPEN'").update(jdbc);
    }

    private static Query<Void> wakeQuery(Collection<UUID> orderIds, String condition) {
        return Query.of(
                WAKE + "order_id = any(array(select order_id from provider_payment where order_id = any(?::uuid[]) and "
                        + condition + " order by 1 for update))",
                (Object) Sql.array(orderIds));
    }

    /** News of a page, or of money. It is old if a step has begun well after {@code at}. */
    public void wakeFor(String pageOrReference, Instant at) {
        jdbc.sql(
                        WAKE
                                + "((page_id = :name and state = 'OPEN') or (reference = :name and state <> 'CLOSED')) and claimed_at < :at::timestamptz + interval '3 seconds'")
                .param("name", pageOrReference)
                .param("at", at.toString())
                .update();
    }

    /** Those whose buyer may have paid come first, then those who wait for a page, and refunds last. */
    public List<ProviderPayment> claim(int most, Duration lease) {
        return jdbc.sql("""
                        update provider_payment set claimed_at = now(), busy_until = now() + ?::interval
                        where order_id = any(array(
                            select order_id from provider_payment where due_at <= now() and busy_until <= now()
                            order by case when state = 'AUTHORISED' or (state = 'OPEN' and pay_by > now()) then 0
                                          when state = 'CAPTURED' then 2 else 1 end, due_at
                            limit ? for update skip locked))
                        returning
                        """ + COLUMNS)
                .params(lease.toString(), most)
                .query(ProviderPayment.class)
                .list();
    }

    /** Ends a step. With no {@code next}, only news makes it due again. The short rest bounds what a buyer's checks can cost. */
    public void rest(ProviderPayment claimed, @Nullable Instant next) {
        jdbc.sql("""
                        update provider_payment
                        set due_at = case when wakes = ? then ?::timestamptz else now() end, failures = 0,
                            busy_until = now() + case when state = ? then interval '1 second' else interval '0' end
                        where order_id = ? and claimed_at <= ?::timestamptz
                        """)
                .param(claimed.wakes())
                .param(Objects.toString(next, null))
                .params(claimed.state().name(), claimed.orderId(), claimed.now().toString())
                .update();
    }

    /** After 1, 2, 4 and 8 seconds, and then every 15. */
    public void retry(ProviderPayment claimed) {
        jdbc.sql("""
                        update provider_payment
                        set failures = failures + 1, busy_until = now() + least(15, 2 ^ least(failures, 4)) * interval '1 second'
                        where order_id = ?
                        """).param(claimed.orderId()).update();
    }

    public void opened(ProviderPayment waiting, String pageId, String url, Instant payBy) {
        jdbc.sql(
                        "update provider_payment set state = 'OPEN', page_id = ?, page_url = ?, pay_by = ?::timestamptz where order_id = ? and state = 'WAITING'")
                .params(pageId, url, payBy.toString(), waiting.orderId())
                .update();
    }

    public void authorised(ProviderPayment open, String reference, @Nullable String card) {
        jdbc.sql("""
                update provider_payment set state = 'AUTHORISED', page_url = null, reference = ?, card = ?
                where order_id = ? and state = 'OPEN' and page_id = ?
                """)
                .param(reference)
                .param(card)
                .param(open.orderId())
                .param(open.pageId())
                .update();
    }

    /** Also keeps the failure, if one is given. */
    public void move(ProviderPayment from, ProviderPayment.State to, @Nullable String failure) {
        jdbc.sql("""
                        update provider_payment set state = ?, page_url = null, failure = coalesce(?, failure)
                        where order_id = ? and state = ? and page_id is not distinct from ?
                        """)
                .param(to.name())
                .param(failure)
                .params(from.orderId(), from.state().name())
                .param(from.pageId())
                .update();
    }

    public void captured(ProviderPayment authorised) {
        jdbc.sql(
                        "update provider_payment set state = 'CAPTURED', failure = null where order_id = ? and state = 'AUTHORISED'")
                .param(authorised.orderId())
                .update();
    }

    /** False if that was known. */
    public boolean markDisputed(UUID orderId) {
        return jdbc.sql("update provider_payment set disputed = true where order_id = ? and not disputed")
                        .param(orderId)
                        .update()
                == 1;
    }

    public void spendKey(ProviderPayment payment) {
        jdbc.sql("update provider_payment set spent_keys = spent_keys + 1 where order_id = ? and spent_keys = ?")
                .params(payment.orderId(), payment.spentKeys())
                .update();
    }

    /** False if another step has done so. */
    public boolean giveUpReturning(ProviderPayment payment, long amount) {
        return jdbc.sql(
                                "update provider_payment set unreturned = unreturned + ?, spent_keys = spent_keys + 1 where order_id = ? and spent_keys = ?")
                        .params(amount, payment.orderId(), payment.spentKeys())
                        .update()
                == 1;
    }

    /** Orders whose hold ends within {@code soon} while a step is due for them, each with how long it may now be kept. */
    public Map<UUID, Instant> aboutToLapse(Duration soon, Duration ahead, int most) {
        return jdbc.sql("""
                        select id, least(now() + :ahead::interval, keep_at_most) as until
                        from provider_payment join orders on id = order_id
                        where due_at <= now() + :soon::interval and state in ('WAITING', 'OPEN', 'AUTHORISED')
                          and status = 'PENDING_PAYMENT' and expires_at between now() - :soon::interval and now() + :soon::interval
                          and expires_at < keep_at_most
                        order by expires_at limit :most
                        """)
                .param("soon", soon.toString())
                .param("ahead", ahead.toString())
                .param("most", most)
                .query(Sql.toMap((row, n) -> row.getObject(1, UUID.class), (row, n) -> Sql.instant(row, "until")));
    }

    /** Counted only up to {@code most}. */
    public int due(int most) {
        return jdbc.sql("select count(*) from (select from provider_payment where due_at <= now() limit ?) due")
                .param(most)
                .query(Integer.class)
                .single();
    }

    /** In seconds, of the step that has been due for longest. */
    public double lag() {
        return jdbc.sql("select greatest(extract(epoch from now() - min(due_at)), 0) from provider_payment")
                .query(Double.class)
                .single();
    }
}
