package dev.stockade.order.payment;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Hold;
import dev.stockade.order.store.Orders;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Outbox;
import dev.stockade.support.sql.Pipelines;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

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
    private final Pipelines pipelines;
    private final Outbox unfinished;

    /** Their outbox rows are deleted together, later. One that is not is finished again, which changes nothing. */
    private final BlockingQueue<String> finished = new ArrayBlockingQueue<>(20_000);

    Payments(JdbcClient jdbc, Pipelines pipelines) {
        this.jdbc = jdbc;
        this.pipelines = pipelines;
        this.unfinished = new Outbox(jdbc, "payments");
    }

    /** Returns the payments that now have these references, which may be other orders'. */
    public List<Payment> receive(List<Payment> reported, Map<UUID, Orders.Sized> orders) {
        var bytes = new HashMap<String, Integer>();
        reported.forEach(payment -> bytes.put(
                payment.id(), requireNonNull(orders.get(payment.orderId())).bytes()));
        var added = pipelines.run(pipeline -> {
            pipeline.add(unfinished.addQuery(bytes, TIME_TO_FINISH));
            var ids = pipeline.add(new Columns<>(reported)
                    .add("id", "text", Payment::id)
                    .add("order_id", "uuid", Payment::orderId)
                    .add("reference", "text", Payment::reference)
                    .add("amount", "bigint", Payment::amount)
                    .add("actor", "text", Payment::actor)
                    .in(
                            "insert into payment (%1$s) select * from %2$s order by reference, id on conflict do nothing returning id")
                    .listing((row, n) -> row.getString(1)));
            pipeline.commit();
            return new HashSet<>(ids.get());
        });
        var stored =
                reported.stream().filter(payment -> added.remove(payment.id())).toList();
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
        for (Payment payment : all) {
            var unused = finished.offer(payment.id());
        }
    }

    public List<Payment> claimUnfinished(int most) {
        var done = new ArrayList<String>();
        finished.drainTo(done);
        unfinished.remove(done);
        var ids = new HashSet<>(unfinished.claim(most, TIME_TO_FINISH).keySet());
        var found = byId(ids);
        found.forEach(payment -> ids.remove(payment.id()));
        // What is left lost its reference to another payment, or was refused by an instance that then crashed.
        unfinished.remove(ids);
        return found;
    }

    /** The payments under which the holds were confirmed, by order. */
    public Map<UUID, Payment> behind(Collection<Hold> holds, List<Payment> inHand) {
        var ids = holds.stream()
                .map(hold -> hold.state().sold())
                .filter(Objects::nonNull)
                .map(Hold.Mark::by)
                .collect(Collectors.toCollection(HashSet::new));
        var found = new ArrayList<>(
                inHand.stream().filter(payment -> ids.remove(payment.id())).toList());
        found.addAll(byId(ids));
        return found.stream().collect(Collectors.toMap(Payment::orderId, payment -> payment));
    }

    /** The order that each reference has paid, if it has. */
    public Map<String, UUID> paidUnder(Collection<String> references) {
        return jdbc.sql(PAID + "and reference = any(?::text[])")
                .param(Sql.array(references))
                .query(Sql.toMap((row, n) -> row.getString(1), (row, n) -> row.getObject(2, UUID.class)));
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
                row.getString("id"),
                row.getObject("order_id", UUID.class),
                row.getString("reference"),
                row.getLong("amount"),
                row.getString("actor"),
                row.getLong("amount") == 0);
    }
}
