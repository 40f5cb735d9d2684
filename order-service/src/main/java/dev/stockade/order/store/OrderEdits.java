package dev.stockade.order.store;

import dev.stockade.contracts.Hold;
import dev.stockade.support.ShopClock;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** Writes the parts of an order that do not follow from its hold. */
@Repository
public record OrderEdits(JdbcClient jdbc, JsonMapper json) {
    /** The caller has locked the order. */
    public void address(UUID id, Delivery delivery, Charges charges) {
        jdbc.sql(
                        "update orders set delivery = ?::jsonb, search_words = ?::text[], address_key = ?, charges = ?::jsonb, total = ? where id = ?")
                .params(
                        json.writeValueAsString(delivery),
                        Sql.array(delivery.searchWords()),
                        delivery.addressKey(),
                        json.writeValueAsString(charges),
                        charges.total(),
                        id)
                .update();
    }

    /** The first acceptance is the one that is kept. */
    public void acceptTerms(Collection<UUID> ids, String url) {
        jdbc.sql("""
                        update orders set terms = ?::jsonb where id = any(array(
                            select id from orders where id = any(?::uuid[]) and terms is null and status = 'PENDING_PAYMENT'
                            order by id for no key update))
                        """)
                .param(json.writeValueAsString(new Order.Terms(url, ShopClock.now())))
                .param(Sql.array(ids))
                .update();
    }

    /** Keeps any later address from changing these totals. Returns the orders that still had them. */
    public List<UUID> fixTotals(Map<UUID, Long> totals) {
        return new Columns<>(totals.entrySet())
                .add("id", "uuid", Map.Entry::getKey)
                .add("total", "bigint", Map.Entry::getValue)
                .in("""
                update orders set total_fixed = true where id = any(array(
                    select id from orders join %2$s using (id, total) where id = any(:id::uuid[])
                    order by id for no key update of orders))
                returning id
                """)
                .listing((row, n) -> row.getObject(1, UUID.class))
                .read(jdbc);
    }

    /** Shown once the order is cancelled. */
    public void explainCancellation(UUID id, @Nullable String reason) {
        jdbc.sql("update orders set cancel_reason = ? where id = ?")
                .param(reason)
                .param(id)
                .update();
    }

    /** The caller has locked the order. */
    public void fulfil(UUID id, String reference, @Nullable String trackingUrl) {
        jdbc.sql(
                        "update orders set fulfilled_at = clock_timestamp(), fulfilment_reference = ?, tracking_url = ? where id = ?")
                .param(reference)
                .param(trackingUrl)
                .param(id)
                .update();
    }

    /** Null lets the parcel go. False if it stood so already. */
    public boolean stop(UUID id, Fulfilment.@Nullable Stop cause) {
        return jdbc.sql("update orders set stopped = :cause where id = :id and stopped is distinct from :cause::text")
                        .param("cause", Objects.toString(cause, null))
                        .param("id", id)
                        .update()
                == 1;
    }

    /** Null when the amendment has ended. */
    public void markAmending(UUID id, @Nullable String amendment) {
        jdbc.sql("update orders set amending = ?, changed_xid = pg_current_xact_id() where id = ?")
                .param(amendment)
                .param(id)
                .update();
    }

    /** The caller has locked the order. */
    public void amend(UUID id, List<Hold.Line> lines, long partRefunded, Fulfilment fulfilment) {
        jdbc.sql("""
                        with amended as (
                            update orders
                            set lines = ?::jsonb, part_refunded = ?, fulfilled_at = ?::timestamptz, fulfilment_reference = ?,
                                tracking_url = ?, earlier_parcels = ?::jsonb
                            where id = ? returning *
                        )
                        insert into order_sku
                        select lower((line ->> 'sku') collate "C"), created_at, id from amended, jsonb_array_elements(lines) line
                        on conflict do nothing
                        """)
                .params(json.writeValueAsString(lines), partRefunded)
                .param(Objects.toString(fulfilment.fulfilledAt(), null))
                .param(fulfilment.fulfilmentReference())
                .param(fulfilment.trackingUrl())
                .params(json.writeValueAsString(fulfilment.earlier()), id)
                .update();
    }
}
