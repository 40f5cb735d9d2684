package dev.stockade.order.payment;

import dev.stockade.contracts.Hold;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Outbox;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The payments that have paid their orders, and those that are about to, which wait in an outbox until they have. */
@Repository
public class Payments {

    /** The references that have paid an order. The condition is that of the index one_order_per_reference. */
    static final String PAID = """
            select reference, order_id from payment p where amount > 0 and not shares_reference
              and (select payment_reference = p.reference from orders where id = p.order_id)
            """;

    /** After this long, an instance has crashed or given up between two steps. */
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(2);

    private final JdbcClient jdbc;
    private final Outbox unfinished;

    Payments(JdbcClient jdbc) {
        this.jdbc = jdbc;
        this.unfinished = new Outbox(jdbc, "payments");
    }

    /** Returns the payments that now have these references, which may be other orders'. */
    @Transactional
    public List<Payment> receive(List<Payment> reported, Map<UUID, Integer> orderSizes) {
        var stored = new Columns<>(reported)
                .add("id", "text", Payment::id)
                .add("order_id", "uuid", Payment::orderId)
                .add("reference", "text", Payment::reference)
                .add("amount", "bigint", Payment::amount)
                .add("actor", "text", Payment::actor)
                .in(
                        jdbc,
                        "insert into payment (%1$s) select * from %2$s order by reference, id on conflict do nothing returning *")
                .query(Payments::read)
                .list();
        unfinished.add(
                stored.stream()
                        .collect(Collectors.toMap(
                                Payment::id, payment -> orderSizes.getOrDefault(payment.orderId(), 0))),
                TIME_TO_FINISH);
        if (stored.size() == reported.size()) {
            return stored;
        }
        return jdbc.sql("""
                        select * from payment where id = any(?::text[]) union
                        select * from payment where reference = any(?::text[]) and amount > 0 and not shares_reference
                        """)
                .param(Sql.column(reported, Payment::id))
                .param(Sql.column(reported, Payment::reference))
                .query(Payments::read)
                .list();
    }

    /** Forgets the refused ones, which frees their references. */
    public void finish(List<Payment> all, Collection<Payment> refused) {
        if (!refused.isEmpty()) {
            jdbc.sql("delete from payment where id = any(?::text[])")
                    .param(Sql.column(refused, Payment::id))
                    .update();
        }
        unfinished.remove(all.stream().map(Payment::id).toList());
    }

    public List<Payment> claimUnfinished(int most) {
        return byId(unfinished.claim(most, TIME_TO_FINISH).keySet());
    }

    /** The payments under which the holds were confirmed, by order. */
    public Map<UUID, Payment> behind(Collection<Hold> holds) {
        return byId(holds.stream()
                        .map(hold -> hold.state().confirmed())
                        .filter(Objects::nonNull)
                        .map(Hold.Mark::by)
                        .toList())
                .stream()
                .collect(Collectors.toMap(Payment::orderId, payment -> payment));
    }

    /** The order that each reference has paid, if it has. */
    public Map<String, UUID> paidUnder(Collection<String> references) {
        return jdbc
                .sql(PAID + "and reference = any(?::text[])")
                .param(Sql.array(references))
                .query((row, n) -> Map.entry(row.getString(1), row.getObject(2, UUID.class)))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private List<Payment> byId(Collection<String> ids) {
        return ids.isEmpty()
                ? List.of()
                : jdbc.sql("select * from payment where id = any(?::text[])")
                        .param(Sql.array(ids))
                        .query(Payments::read)
                        .list();
    }

    private static Payment read(ResultSet row, int n) throws SQLException {
        return new Payment(
                row.getObject("order_id", UUID.class),
                row.getString("reference"),
                row.getLong("amount"),
                row.getString("actor"),
                row.getLong("amount") == 0);
    }
}
