package dev.stockade.order.amendment;

import dev.stockade.contracts.HoldAmendment;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** The part refunds and exchanges that have been made, and those that are about to be. */
@Repository
public record Amendments(JdbcClient jdbc, JsonMapper json) {
    public record Refund(long amount, @Nullable String reason, String actor, Instant at) {}

    /** After this long, an instance has crashed or given up between two steps. */
    private static final String TIME_TO_FINISH = "now() + interval '2 seconds'";

    private static final String UNFINISHED = "id = ? and request ->> 'id' = ? and due_at is not null";

    public List<Refund> refundsOf(UUID orderId) {
        return jdbc.sql("""
                        select amount, reason, request ->> 'by' as actor, at from amendment
                        where order_id = ? and due_at is null and request -> 'exchange' is null order by at
                        """).param(orderId).query(Refund.class).list();
    }

    /** The amounts of the refunds that began at the provider, by its names for them. */
    public Map<String, Long> begunAtProvider(UUID orderId) {
        return jdbc.sql(
                        "select provider_refund, amount from amendment where order_id = ? and due_at is null and provider_refund is not null")
                .param(orderId)
                .query(Sql.toMap((row, n) -> row.getString(1), (row, n) -> row.getLong(2)));
    }

    Optional<Amendment> find(String id) {
        return jdbc.sql("select * from amendment where id = ?")
                .param(id)
                .query(this::read)
                .optional();
    }

    Optional<Amendment> unfinishedOf(UUID orderId) {
        return jdbc.sql("select * from amendment where order_id = ? and due_at is not null")
                .param(orderId)
                .query(this::read)
                .optional();
    }

    int count(UUID orderId) {
        return jdbc.sql("select count(*) from amendment where order_id = ?")
                .param(orderId)
                .query(Integer.class)
                .single();
    }

    void add(Amendment amendment) {
        jdbc.sql(
                        "insert into amendment (id, order_id, fingerprint, request, amount, reason, provider_refund, due_at) values (?, ?, ?, ?::jsonb, ?, ?, ?, "
                                + TIME_TO_FINISH + ")")
                .params(
                        amendment.id(),
                        amendment.orderId(),
                        amendment.fingerprint(),
                        json.writeValueAsString(amendment.request()),
                        amendment.amount())
                .param(amendment.reason())
                .param(amendment.providerRefund())
                .update();
    }

    /** False if it had ended already. */
    boolean markMade(Amendment amendment) {
        return jdbc.sql("update amendment set due_at = null where " + UNFINISHED)
                        .params(amendment.id(), amendment.request().id().toString())
                        .update()
                == 1;
    }

    /** Frees its idempotency key. False if it had ended already. */
    boolean drop(Amendment amendment) {
        return jdbc.sql("delete from amendment where " + UNFINISHED)
                        .params(amendment.id(), amendment.request().id().toString())
                        .update()
                == 1;
    }

    Optional<Amendment> claimOverdue() {
        return jdbc.sql(
                        "update amendment set due_at = " + TIME_TO_FINISH
                                + " where id = (select id from amendment where due_at < now() order by due_at limit 1 for update skip locked) returning *")
                .query(this::read)
                .optional();
    }

    private Amendment read(ResultSet row, int n) throws SQLException {
        return new Amendment(
                row.getString("id"),
                json.readValue(row.getString("request"), HoldAmendment.class),
                row.getString("fingerprint"),
                row.getLong("amount"),
                row.getString("reason"),
                row.getString("provider_refund"));
    }
}
