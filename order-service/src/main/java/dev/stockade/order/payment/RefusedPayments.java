package dev.stockade.order.payment;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import dev.stockade.support.sql.Columns;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** Money that was reported and refused, and so is owed back until an operator marks it as returned. */
@Repository
public class RefusedPayments {

    public record Owed(Payment payment, ErrorCode code) {}

    public record Entry(
            long id,
            UUID orderId,
            String reference,
            long amount,
            ErrorCode code,
            Instant at,
            @Nullable Instant returnedAt) {}

    /**
     * A reference names one charge. It is not owed if it has paid an order, before or since, nor twice for having been
     * reported with two amounts. This is worked out on reading, so that no race between reports can leave it wrong.
     */
    private static final String OWED = """
            returned_at is null
            and (shares_reference or (select true from (%s) paid where reference = f.reference) is null)
            and (select max(id) from refused_payment same where (same.order_id, same.reference) = (f.order_id, f.reference)) = id
            """.formatted(Payments.PAID);

    private static final int MOST_SHOWN_WITH_ORDER = 20;

    private final JdbcClient jdbc;
    private final ChangeLog log;

    RefusedPayments(JdbcClient jdbc, ChangeLog log) {
        this.jdbc = jdbc;
        this.log = log;
    }

    /** A report that is sent again is the same money. */
    public void record(List<Owed> payments) {
        new Columns<>(payments)
                .add("order_id", "uuid", owed -> owed.payment().orderId())
                .add("reference", "text", owed -> owed.payment().reference())
                .add("amount", "bigint", owed -> owed.payment().amount())
                .add("code", "text", Owed::code)
                .in("""
                        with ids as materialized (
                            select setval('refused_payment_id_seq', greatest(nextval('refused_payment_id_seq'), clock_id())))
                        insert into refused_payment (%1$s) select given.* from ids, %2$s order by 1, 2, 3
                        on conflict (order_id, reference, amount) do nothing
                        """)
                .update(jdbc);
    }

    Page<Entry> oldestFirst(@Nullable UUID orderId, Paging paging) {
        String filter = orderId == null ? "" : " and order_id = :order";
        var entries = jdbc.sql("select * from refused_payment f where " + OWED + " and id > :after" + filter
                        + " order by id limit :rows")
                .param("after", paging.after(Long::valueOf).orElse(0L))
                .param("order", orderId)
                .param("rows", paging.rowsToFetch())
                .query(Entry.class)
                .list();
        return paging.pageOf(entries, last -> Long.toString(last.id()));
    }

    /** An order's latest, whether they are still owed or have been returned. */
    public List<Entry> of(UUID orderId) {
        return jdbc.sql("select * from refused_payment f where order_id = ? and (returned_at is not null or " + OWED
                        + ") order by id desc limit ?")
                .params(orderId, MOST_SHOWN_WITH_ORDER)
                .query(Entry.class)
                .list();
    }

    @Transactional
    Entry markReturned(long id, Actor actor) {
        boolean marked = jdbc.sql("update refused_payment f set returned_at = now() where id = ? and " + OWED)
                        .param(id)
                        .update()
                == 1;
        Entry entry = jdbc.sql("select * from refused_payment where id = ?")
                .param(id)
                .query(Entry.class)
                .optional()
                .orElseThrow(() -> ErrorCode.NOT_FOUND.raise("There is no such refused payment."));
        if (entry.returnedAt() == null) {
            throw ErrorCode.REFERENCE_USED.raise(
                    "This charge has since paid an order, or been reported with another amount. Read the list again.");
        }
        if (marked) {
            log.record(actor, "payment.returned", entry.orderId().toString(), entry.reference());
        }
        return entry;
    }
}
