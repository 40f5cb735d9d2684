package dev.stockade.order.bulk;

import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.sql.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The orders that a bulk action has set out to end, and what has become of each. */
@Repository
record BulkOrders(JdbcClient jdbc) {

    record Due(int nth, UUID orderId, long refundedBefore, int tries) {}

    /** The open orders of {@code chosen.buyer_id} in the sale. */
    private static final String OPEN = """
            orders.buyer_id = chosen.buyer_id and status in ('PENDING_PAYMENT', 'PAID')
            and lines @> jsonb_build_array(jsonb_build_object('sale', :sale::text))
            """;

    private static final String EMAIL = "(select email from account where buyer_id = chosen.buyer_id) as email";

    private static final String COUNTS = """
            count(*) filter (where outcome = 'CANCELLED') as cancelled, count(*) filter (where outcome = 'REFUNDED') as refunded,
            coalesce(sum(amount) filter (where outcome = 'REFUNDED'), 0) as refunded_amount,
            count(*) filter (where outcome = 'SENT') as sent, count(*) filter (where outcome = 'FAILED') as failed,
            count(*) filter (where outcome is null) as pending
            """;

    /** Safe to repeat, and adds those that have appeared since. */
    void collect(BulkAction action, Instant placedBefore) {
        jdbc.sql("""
                insert into bulk_order (action, nth, order_id, refunded_before)
                select action, nth, id, coalesce(part_refunded, 0) from bulk_buyer chosen, orders
                where action = :id and created_at < :before::timestamptz and
                """ + OPEN + " on conflict do nothing")
                .param("id", action.id())
                .param("sale", action.sale())
                .param("before", placedBefore.toString())
                .update();
    }

    List<Due> due(UUID action, int most) {
        return jdbc.sql(
                        "select * from bulk_order where action = ? and outcome is null and due_at <= now() order by nth limit ?")
                .params(action, most)
                .query(Due.class)
                .list();
    }

    boolean anyPending(UUID action) {
        return jdbc.sql("select exists (select from bulk_order where action = ? and outcome is null)")
                .param(action)
                .query(Boolean.class)
                .single();
    }

    void end(UUID action, Due order, BulkAction.Outcome outcome, long amount) {
        jdbc.sql(
                        "update bulk_order set outcome = ?, amount = ? where (action, nth, order_id) = (?, ?, ?) and outcome is null")
                .params(outcome.name(), amount, action, order.nth(), order.orderId())
                .update();
    }

    void tryAgainAfter(UUID action, Due order, Duration pause) {
        jdbc.sql(
                        "update bulk_order set tries = tries + 1, due_at = now() + ?::interval where (action, nth, order_id) = (?, ?, ?)")
                .params(pause.toString(), action, order.nth(), order.orderId())
                .update();
    }

    /** In the order in which the buyers were given. */
    Page<BulkAction.Result> results(BulkAction action, Paging paging) {
        var results = jdbc.sql("""
                select chosen.*, %s, :blocked as blocked, counts.* from bulk_buyer chosen, lateral (
                    select %s from bulk_order where action = chosen.action and nth = chosen.nth
                ) counts where action = :id and nth > :after order by nth limit :rows
                """.formatted(EMAIL, COUNTS))
                .param("blocked", action.block())
                .param("id", action.id())
                .param("after", paging.after(Integer::valueOf).orElse(0))
                .param("rows", paging.rowsToFetch())
                .query(BulkAction.Result.class)
                .list();
        return paging.pageOf(results, last -> Integer.toString(last.nth()));
    }

    /** The results that the action would have if nothing changed meanwhile. */
    List<BulkAction.Result> preview(BulkForm form, List<String> withPlaces) {
        return jdbc.sql("""
                select chosen.*, %s, :blocked as blocked, buyer_id in (select unnest(:removed::text[])) as removed, counts.*
                from unnest(:buyers::text[]) with ordinality chosen (buyer_id, nth), lateral (
                    select %s from (
                        select total - coalesce(part_refunded, 0) as amount, case
                            when status = 'PENDING_PAYMENT' then 'CANCELLED'
                            when fulfilled_at is not null or jsonb_array_length(earlier_parcels -> 'references') > 0 then 'SENT'
                            else 'REFUNDED' end as outcome
                        from orders where :refund and %s
                    ) theirs
                ) counts order by nth
                """.formatted(EMAIL, COUNTS, OPEN))
                .param("blocked", form.block())
                .param("refund", form.refund())
                .param("removed", Sql.array(withPlaces))
                .param("buyers", Sql.array(form.buyerIds()))
                .param("sale", form.sale())
                .query(BulkAction.Result.class)
                .list();
    }
}
