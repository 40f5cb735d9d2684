package dev.stockade.inventory.reservation;

import dev.stockade.web.sql.ByteLimit;
import dev.stockade.web.sql.Sql;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Changes that order-service has yet to confirm, written in the transaction that makes them. They are rows to delete,
 * not a sequence to follow, because a reader of a sequence skips a change that commits late.
 */
@Repository
class Changes {

    enum Offer {
        AT_ONCE,
        /** The answer to the call carries the change, so it is offered only if that answer seems lost. */
        IF_UNCONFIRMED
    }

    record Receipt(UUID id, int version) {}

    /** The change that made {@code version}, with the reservation as it stands now. */
    record Change(int version, Reservation reservation) {}

    /** {@code inFlight} says that order-service may not have this state yet. */
    record Standing(Reservation reservation, boolean inFlight) {}

    private static final Duration TIME_TO_CONFIRM = Duration.ofSeconds(2);

    private static final String DUE = """
            select ctid as row_id, offer_at, (select bytes from reservation where id = reservation_id)
            from unconfirmed_change where offer_at <= now() order by offer_at limit ? for update skip locked
            """;

    private final JdbcClient jdbc;
    private final Reservations reservations;

    Changes(JdbcClient jdbc, Reservations reservations) {
        this.jdbc = jdbc;
        this.reservations = reservations;
    }

    void record(List<Reservation> changed, Offer offer) {
        jdbc.sql("""
                insert into unconfirmed_change
                select *, clock_timestamp() + ? * interval '1 second' from unnest(?::uuid[], ?::int[])
                """)
                .param(offer == Offer.AT_ONCE ? 0 : TIME_TO_CONFIRM.toSeconds())
                .param(Sql.column(changed, Reservation::id))
                .param(Sql.column(changed, each -> each.progress().version()))
                .update();
    }

    /** Skips rows in use, and so never waits: a change that stays is offered and confirmed again. */
    void confirm(List<Receipt> receipts) {
        jdbc.sql("""
                delete from unconfirmed_change where ctid = any(array(
                    select c.ctid from unnest(?::uuid[], ?::int[]) r (id, version), lateral (
                        select ctid from unconfirmed_change where reservation_id = r.id and version = r.version
                        for update skip locked) c))
                """)
                .param(Sql.column(receipts, Receipt::id))
                .param(Sql.column(receipts, Receipt::version))
                .update();
    }

    /** Each is put back by the time to confirm, so that one which keeps failing does not block the others. */
    List<Change> offer(int most) {
        return jdbc.sql("""
                with due as (%s), offered as (
                            update unconfirmed_change set offer_at = now() + ? * interval '1 second'
                            where ctid = any(array(select row_id from due))
                            returning reservation_id, version
                        )
                select offered.version as changed_version, r.*
                from offered, lateral (select * from reservation where id = offered.reservation_id limit 1) r
                        """.formatted(ByteLimit.BATCH.around(DUE, "bytes", "offer_at")))
                .params(most, TIME_TO_CONFIRM.toSeconds())
                .query((row, n) -> new Change(row.getInt("changed_version"), reservations.read(row, n)))
                .list();
    }

    List<Standing> standingOf(List<UUID> ids) {
        return jdbc.sql("""
                select r.*, (select count(*) from unconfirmed_change where reservation_id = r.id) > 0 as in_flight
                from reservation r where id = any(?::uuid[])
                """)
                .param(Sql.array(ids))
                .query((row, n) -> new Standing(reservations.read(row, n), row.getBoolean("in_flight")))
                .list();
    }
}
