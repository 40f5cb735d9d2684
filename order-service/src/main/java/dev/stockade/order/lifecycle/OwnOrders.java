package dev.stockade.order.lifecycle;

import dev.stockade.order.batch.BatchedCalls;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.Deadline;
import dev.stockade.support.sql.Sql;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Tells whose order it is. In batches, so that no number of buyers' calls takes more than one connection. */
@Component
public class OwnOrders {

    private final JdbcClient jdbc;
    private final Batcher<UUID, String> owners;

    OwnOrders(JdbcClient jdbc, MeterRegistry meters) {
        this.jdbc = jdbc;
        this.owners = new Batcher<>(
                "owner",
                ids -> jdbc.sql("""
                                select coalesce((select buyer_id from orders where id = asked.id), '')
                                from unnest(?::uuid[]) with ordinality asked (id, nth) order by nth
                                """)
                        .param(Sql.array(ids))
                        .query((row, n) -> row.getString(1))
                        .list(),
                meters);
    }

    /** The buyers of those orders that exist and are small enough for a gateway's batch. */
    Map<UUID, String> ofSmall(Collection<UUID> ids) {
        return jdbc.sql("select id, buyer_id from orders where id = any(?::uuid[]) and bytes <= ?")
                .param(Sql.array(ids))
                .param(BatchedCalls.MAX_ORDER_BYTES)
                .query(Sql.toMap((row, n) -> row.getObject(1, UUID.class), (row, n) -> row.getString(2)));
    }

    /** Another buyer's order is refused as one that does not exist. */
    public UUID require(String orderId, Buyer buyer, Deadline deadline) {
        UUID id = Inputs.opaqueId(orderId);
        if (!owners.submit(id, deadline).equals(buyer.id())) {
            throw Refusal.UNKNOWN_ORDER.raise();
        }
        return id;
    }
}
