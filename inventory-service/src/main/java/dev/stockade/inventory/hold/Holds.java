package dev.stockade.inventory.hold;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Pipeline;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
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
public record Holds(JdbcClient jdbc, JsonMapper json) {

    /** What a request's id or cart version has made already. {@code replayed} is there if the request is the same. */
    public record Earlier(
            UUID id,
            String buyerId,
            @Nullable String cartVersion,
            @Nullable Hold replayed) {}

    /** Holds that only this transaction can change, and the database's time once that was so. */
    record Locked(List<Hold> holds, Instant now) {}

    private static final TypeReference<List<Hold.Line>> LINES = new TypeReference<>() {};

    /** Reads whole only those that are replayed, since the size of a request says nothing of the others. */
    public Query<List<Earlier>> madeByQuery(List<HoldRequest> requests) {
        var carts = requests.stream()
                .map(HoldRequest::cartVersion)
                .filter(Objects::nonNull)
                .toList();
        return Query.named(
                        """
                select e.id as earlier_id, e.buyer_id as earlier_buyer, e.cart_version as earlier_cart, replayed.*
                        from (
                            select id, buyer_id, cart_version, fingerprint from hold where id = any(:ids::uuid[])
                            union
                            select id, buyer_id, cart_version, fingerprint from hold
                            where cart_version = any(:carts::text[]) and cart_version is not null
                        ) e left join lateral (
                            select * from hold
                            where id = e.id and (e.id, e.fingerprint) in (select * from unnest(:ids::uuid[], :fingerprints::text[]))
                            limit 1
                        ) replayed on true
                        """,
                        Map.of(
                                "ids",
                                Sql.column(requests, HoldRequest::id),
                                "fingerprints",
                                Sql.column(requests, HoldRequest::fingerprint),
                                "carts",
                                Sql.array(carts)))
                .listing((row, n) -> new Earlier(
                        row.getObject("earlier_id", UUID.class),
                        row.getString("earlier_buyer"),
                        row.getString("earlier_cart"),
                        row.getObject("id") == null ? null : read(row, n)));
    }

    List<Hold> byId(Collection<UUID> ids) {
        return jdbc.sql("select * from hold where id = any(?::uuid[])")
                .param(Sql.array(ids))
                .query(this::read)
                .list();
    }

    Locked lock(Pipeline pipeline, Collection<UUID> ids) {
        return locked(
                pipeline,
                Query.of("select * from hold where id = any(?::uuid[]) order by id for no key update", (Object)
                        Sql.array(ids)));
    }

    /** Skips those that a command or another instance has in hand. */
    Locked lockLapsed(Pipeline pipeline, int most) {
        return locked(pipeline, Query.of(ByteLimit.BATCH.around("""
            select * from hold where status = 'HELD' and expires_at <= now() and confirmed_at is null
            order by expires_at limit ? for no key update skip locked
            """, "bytes", "expires_at"), most));
    }

    private Locked locked(Pipeline pipeline, Query<?> select) {
        var locked = pipeline.add(select.listing(this::read));
        var now =
                pipeline.add(Query.of("select clock_timestamp() as now").listing((row, n) -> Sql.instant(row, "now")));
        return new Locked(locked.get(), now.get().get(0));
    }

    public Query<Void> insertQuery(List<Hold> made) {
        return new Columns<>(made)
                .add("id", "uuid", Hold::id)
                .add("buyer_id", "text", Hold::buyerId)
                .add("fingerprint", "text", Hold::fingerprint)
                .add("cart_version", "text", Hold::cartVersion)
                .add("lines", "jsonb", hold -> json.writeValueAsString(hold.lines()))
                .add("total", "bigint", Hold::total)
                .add("currency", "text", Hold::currency)
                .add("note", "text", Hold::note)
                .add("created_at", "timestamptz", Hold::createdAt)
                .add("version", "int", hold -> hold.state().version())
                .add("status", "text", hold -> hold.state().status())
                .add("expires_at", "timestamptz", hold -> hold.state().expiresAt())
                .add("confirmed_at", "timestamptz", hold -> at(hold.state().confirmed()))
                .in("insert into hold (%1$s) select * from %2$s");
    }

    Query<Void> updateQuery(List<Hold> changed) {
        return new Columns<>(changed)
                .add("id", "uuid", Hold::id)
                .add("version", "int", hold -> hold.state().version())
                .add("status", "text", hold -> hold.state().status())
                .add("expires_at", "timestamptz", hold -> hold.state().expiresAt())
                .add("extended_at", "timestamptz", hold -> at(hold.state().extended()))
                .add("extended_by", "text", hold -> by(hold.state().extended()))
                .add("confirmed_at", "timestamptz", hold -> at(hold.state().confirmed()))
                .add("confirmed_by", "text", hold -> by(hold.state().confirmed()))
                .add("closed_at", "timestamptz", hold -> at(hold.state().closed()))
                .add("closed_by", "text", hold -> by(hold.state().closed()))
                .add("restocked", "boolean", hold -> hold.state().restocked())
                .in(
                        "update hold h set (%1$s) = row(given.*) from %2$s where h.id = given.id and h.id = any(:id::uuid[])");
    }

    Query<Void> updateLinesQuery(Hold amended) {
        return Query.of(
                "update hold set lines = ?::jsonb where id = ?",
                json.writeValueAsString(amended.lines()),
                amended.id());
    }

    long open() {
        return jdbc.sql("select count(*) from hold where status = 'HELD'")
                .query(Long.class)
                .single();
    }

    double lag() {
        return jdbc.sql(
                        "select greatest(extract(epoch from now() - min(expires_at)), 0) from hold where status = 'HELD' and confirmed_at is null")
                .query(Double.class)
                .single();
    }

    private Hold read(ResultSet row, int n) throws SQLException {
        return new Hold(
                row.getObject("id", UUID.class),
                row.getString("buyer_id"),
                row.getString("fingerprint"),
                row.getString("cart_version"),
                json.readValue(row.getString("lines"), LINES),
                row.getLong("total"),
                row.getString("currency"),
                row.getString("note"),
                Sql.instant(row, "created_at"),
                new Hold.State(
                        row.getInt("version"),
                        Hold.Status.valueOf(row.getString("status")),
                        Sql.instant(row, "expires_at"),
                        mark(row, "extended"),
                        mark(row, "confirmed"),
                        mark(row, "closed"),
                        row.getBoolean("restocked")));
    }

    private static Hold.@Nullable Mark mark(ResultSet row, String step) throws SQLException {
        Instant at = Sql.instantOrNull(row, step + "_at");
        return at == null ? null : new Hold.Mark(at, requireNonNullElse(row.getString(step + "_by"), Hold.SYSTEM));
    }

    private static @Nullable Instant at(Hold.@Nullable Mark mark) {
        return mark == null ? null : mark.at();
    }

    private static @Nullable String by(Hold.@Nullable Mark mark) {
        return mark == null ? null : mark.by();
    }
}
