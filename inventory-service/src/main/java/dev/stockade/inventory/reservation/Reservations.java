package dev.stockade.inventory.reservation;

import dev.stockade.web.sql.ByteLimit;
import dev.stockade.web.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

@Repository
class Reservations {

    /** Reservations that only this transaction can change, and the database's time once that was so. */
    record Locked(List<Reservation> reservations, Instant now) {}

    /** What a request's key or cart version has made already. {@code replayed} is there if the request is the same. */
    record Earlier(
            UUID id,
            String buyerId,
            @Nullable String cartVersion,
            @Nullable Reservation replayed) {}

    record Holds(long open, double secondsOverdue) {}

    /** The rows of the index one_order_per_reference. */
    static final String PAID_UNDER_ITS_REFERENCE = "reservation.total > 0 and not reservation.shares_reference";

    private static final TypeReference<List<Reservation.Line>> LINES = new TypeReference<>() {};

    private static final TypeReference<Map<String, String>> METADATA = new TypeReference<>() {};

    private final JdbcClient jdbc;
    private final JsonMapper json;

    Reservations(JdbcClient jdbc, JsonMapper json) {
        this.jdbc = jdbc;
        this.json = json;
    }

    /** Reads whole only those that are replayed, since the size of a request says nothing of the others. */
    List<Earlier> madeBy(List<ReservationRequest> requests) {
        var carts = requests.stream()
                .map(ReservationRequest::cartVersion)
                .filter(Objects::nonNull)
                .toList();
        return jdbc.sql("""
                        select e.id as earlier_id, e.buyer_id as earlier_buyer, e.cart_version as earlier_cart, replayed.*
                        from (
                            select id, buyer_id, cart_version, fingerprint from reservation where id = any(:ids::uuid[])
                            union
                            select id, buyer_id, cart_version, fingerprint from reservation
                            where cart_version = any(:carts::text[]) and cart_version is not null
                        ) e left join lateral (
                            select * from reservation
                            where id = e.id and (e.id, e.fingerprint) in (select * from unnest(:ids::uuid[], :fingerprints::text[]))
                            limit 1
                        ) replayed on true
                        """)
                .param("ids", Sql.column(requests, ReservationRequest::id))
                .param("fingerprints", Sql.column(requests, ReservationRequest::fingerprint))
                .param("carts", Sql.array(carts))
                .query((row, n) -> new Earlier(
                        row.getObject("earlier_id", UUID.class),
                        row.getString("earlier_buyer"),
                        row.getString("earlier_cart"),
                        row.getObject("id") == null ? null : read(row, n)))
                .list();
    }

    /** The order that each reference has paid, if it has. A unique index settles a race that this read cannot see. */
    Map<String, UUID> paidUnder(Collection<String> references) {
        var orders = new HashMap<String, UUID>();
        if (!references.isEmpty()) {
            jdbc.sql("select payment_reference, id from reservation where payment_reference = any(?::text[]) and "
                            + PAID_UNDER_ITS_REFERENCE)
                    .param(Sql.array(references))
                    .query((ResultSet row) -> {
                        orders.put(row.getString(1), row.getObject(2, UUID.class));
                    });
        }
        return orders;
    }

    Locked lock(Collection<UUID> ids) {
        return locked(jdbc.sql("select * from reservation where id = any(?::uuid[]) order by id for no key update")
                .param(Sql.array(ids)));
    }

    /** Skips those that a payment or another instance is settling. */
    Locked lockLapsed(int most) {
        return locked(
                jdbc.sql(ByteLimit.BATCH.around("""
                select * from reservation where status = 'PENDING_PAYMENT' and expires_at <= now()
                order by expires_at limit ? for no key update skip locked
                """, "bytes", "expires_at")).param(most));
    }

    private Locked locked(JdbcClient.StatementSpec select) {
        var reservations = select.query(this::read).list();
        return new Locked(
                reservations,
                jdbc.sql("select clock_timestamp() as now")
                        .query((row, n) -> Sql.instant(row, "now"))
                        .single());
    }

    void insert(List<Reservation> made) {
        jdbc.sql("""
                insert into reservation (version, id, buyer_id, idempotency_key, fingerprint, cart_version, lines, total,
                                                 currency, created_at, expires_at, metadata, status, paid_at)
                        select 1, *
                        from unnest(?::uuid[], ?::text[], ?::text[], ?::text[], ?::text[], ?::jsonb[], ?::bigint[], ?::text[],
                                    ?::timestamptz[], ?::timestamptz[], ?::jsonb[], ?::text[], ?::timestamptz[])
                        """)
                .param(Sql.column(made, Reservation::id))
                .param(Sql.column(made, Reservation::buyerId))
                .param(Sql.column(made, Reservation::idempotencyKey))
                .param(Sql.column(made, Reservation::fingerprint))
                .param(Sql.column(made, Reservation::cartVersion))
                .param(Sql.column(made, each -> json.writeValueAsString(each.lines())))
                .param(Sql.column(made, Reservation::total))
                .param(Sql.column(made, Reservation::currency))
                .param(Sql.column(made, Reservation::createdAt))
                .param(Sql.column(made, each -> each.progress().expiresAt()))
                .param(Sql.column(
                        made, each -> each.metadata() == null ? null : json.writeValueAsString(each.metadata())))
                .param(Sql.column(made, each -> each.progress().status()))
                .param(Sql.column(made, each -> each.progress().paidAt()))
                .update();
    }

    void update(List<Reservation> changed) {
        var progress = changed.stream().map(Reservation::progress).toList();
        jdbc.sql("""
                update reservation r
                set (version, status, expires_at, extended_at, paid_at, payment_reference, fulfilled_at,
                     fulfilment_reference, closed_at, restocked)
                  = (c.version, c.status, c.expires, c.extended, c.paid, c.payment, c.fulfilled, c.fulfilment, c.closed,
                               c.restocked)
                from unnest(?::uuid[], ?::int[], ?::text[], ?::timestamptz[], ?::timestamptz[], ?::timestamptz[],
                            ?::text[], ?::timestamptz[], ?::text[], ?::timestamptz[], ?::boolean[])
                            as c (id, version, status, expires, extended, paid, payment, fulfilled, fulfilment, closed, restocked)
                where r.id = c.id and r.id = any(?::uuid[])
                """)
                .param(Sql.column(changed, Reservation::id))
                .param(Sql.column(progress, Progress::version))
                .param(Sql.column(progress, Progress::status))
                .param(Sql.column(progress, Progress::expiresAt))
                .param(Sql.column(progress, Progress::extendedAt))
                .param(Sql.column(progress, Progress::paidAt))
                .param(Sql.column(progress, Progress::paymentReference))
                .param(Sql.column(progress, Progress::fulfilledAt))
                .param(Sql.column(progress, Progress::fulfilmentReference))
                .param(Sql.column(progress, Progress::closedAt))
                .param(Sql.column(progress, Progress::restocked))
                .param(Sql.column(changed, Reservation::id))
                .update();
    }

    Holds holds() {
        return jdbc.sql("""
                select count(*), coalesce(greatest(extract(epoch from now() - min(expires_at)), 0), 0)
                from reservation where status = 'PENDING_PAYMENT'
                """)
                .query((row, n) -> new Holds(row.getLong(1), row.getDouble(2)))
                .single();
    }

    Reservation read(ResultSet row, int n) throws SQLException {
        String metadata = row.getString("metadata");
        return new Reservation(
                row.getObject("id", UUID.class),
                row.getString("buyer_id"),
                row.getString("idempotency_key"),
                row.getString("fingerprint"),
                row.getString("cart_version"),
                json.readValue(row.getString("lines"), LINES),
                row.getLong("total"),
                row.getString("currency"),
                metadata == null ? null : json.readValue(metadata, METADATA),
                Sql.instant(row, "created_at"),
                new Progress(
                        row.getInt("version"),
                        Progress.Status.valueOf(row.getString("status")),
                        Sql.instant(row, "expires_at"),
                        Sql.instantOrNull(row, "extended_at"),
                        Sql.instantOrNull(row, "paid_at"),
                        row.getString("payment_reference"),
                        Sql.instantOrNull(row, "fulfilled_at"),
                        row.getString("fulfilment_reference"),
                        Sql.instantOrNull(row, "closed_at"),
                        row.getObject("restocked", Boolean.class)));
    }
}
