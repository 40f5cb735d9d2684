package dev.stockade.inventory.waitingroom;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Place;
import dev.stockade.inventory.catalog.ProductsMoved;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.SaleResumed;
import dev.stockade.support.sql.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Starts and ends turns. The caller holds the products' row locks and the sales' gates, and moves the units. */
@Repository
record Turns(JdbcClient jdbc) {

    record Queue(String saleKey, String productKey) {}

    /** The product is being sold through the sale's waiting room, a pause aside. */
    private static final String ON_OFFER = """
            (sale.turn_seconds is not null and product.sale_key is not distinct from sale.key
             and statement_timestamp() <@ tstzrange(coalesce(sale.presale_opens_at, sale.opens_at), sale.closes_at))
            """;

    private static final String IS_PUBLIC = "coalesce(sale.opens_at <= statement_timestamp(), true)";
    private static final String ON_OFFER_TO_BUYER = "(" + ON_OFFER + " and (place.member or " + IS_PUBLIC + "))";

    /** Members rank ahead of the public's draw, so the bound keeps a presale from reading the public's places. */
    private static final String MAY_BE_NEXT = """
            (state = 'WAITING' and (place.member or %1$s)
             and rank < case when %1$s then %2$d else sale.rank_floor - %3$d end)
            """.formatted(IS_PUBLIC, Long.MAX_VALUE, Draw.SPAN);

    /** A turn is missed only once the checkout has been seen working after its end. */
    private static final String MISSED =
            "(not sale.paused and place.turn_ends_at <= (select checkout_seen_at from shop where only_row))";

    /** The units that a place's buyer may be given now. With none, the buyer is passed over and keeps the rank. */
    private static final String ALLOWED = """
            (case when (select true from blocked_buyer where buyer_id = place.buyer_id) then 0
                  else greatest(0, least(place.quantity, sale.limit_per_buyer - coalesce(
                      (select units from buyer_units where (buyer_id, sale_key) = (place.buyer_id, place.sale_key)), 0)))
             end)
            """;

    private static final String QUEUES = """
            select queue.sale_key, queue.product_key
            from queue join sale on sale.key = queue.sale_key join product on product.key = queue.product_key
            where %s order by random() limit ?
            """;

    private static final String IN_QUEUE = "place.sale_key = queue.sale_key and place.product_key = queue.product_key";

    private static final String WITH_WORK =
            """
            (select true from place where %1$s and state = 'ADMITTED' and (not %5$s or %3$s) limit 1)
            or (%2$s and not sale.paused and product.held + product.sold < product.total
                and (select true from place where %1$s and %6$s and %4$s > 0 order by rank limit 1))
            """.formatted(IN_QUEUE, ON_OFFER, MISSED, ALLOWED, ON_OFFER_TO_BUYER, MAY_BE_NEXT);

    private static final String OVER_ALLOWANCE =
            "(select true from place where %s and state = 'ADMITTED' and %s < granted limit 1)"
                    .formatted(IN_QUEUE, ALLOWED);

    private static final String FRONT = """
            select front.* from sale, lateral (
                select buyer_id, %1$s as units, rank from place
                where sale_key = :sale and product_key = :product and %2$s and %1$s > 0
                order by rank limit :most
            ) front where sale.key = :sale order by rank
            """.formatted(ALLOWED, MAY_BE_NEXT);

    private static final String START = """
            update place
            set state = 'ADMITTED', granted = front.units, %s,
                turn_ends_at = statement_timestamp() + least(turn_left, :seconds * interval '1 second')
            from unnest(:buyers::text[], :units::int[]) front (buyer, units)
            where sale_key = :sale and buyer_id = front.buyer and buyer_id = any(:buyers::text[])
            returning place.*
            """.formatted(Places.CHANGED);

    private static final String RESTART = """
            update place set turn_ends_at = statement_timestamp() + turn_seconds * interval '1 second', %s
            from sale where sale.key = place.sale_key and turn_seconds is not null and state = 'ADMITTED' and
            """.formatted(Places.CHANGED);

    /** Queues that have a turn to end or a buyer to admit. In random order, so that none is always left for last. */
    List<Queue> queuesWithWork(int most) {
        return queues(WITH_WORK, most);
    }

    /** Queues with a turn for more than its buyer may have, after a block or a lower limit. It reads every open turn. */
    List<Queue> queuesOverAllowance(int most) {
        return queues(OVER_ALLOWANCE, most);
    }

    private List<Queue> queues(String condition, int most) {
        return jdbc.sql(QUEUES.formatted(condition))
                .param(most)
                .query((row, n) -> new Queue(row.getString(1), row.getString(2)))
                .list();
    }

    List<Place> endMissed(Queue queue) {
        return jdbc.sql("update place set state = 'MISSED', " + Places.CHANGED + """
                         from sale
                        where sale.key = :sale and place.sale_key = :sale and product_key = :product and state = 'ADMITTED' and
                        """ + MISSED + " returning place.*")
                .param("sale", queue.saleKey())
                .param("product", queue.productKey())
                .query(Places::read)
                .list();
    }

    /** Takes back the turns for a product that is no longer on offer to their buyers. Returns the units of each. */
    List<Integer> withdraw(Queue queue) {
        return cutTo("(case when " + ON_OFFER_TO_BUYER + " then granted else 0 end)", queue);
    }

    /** Returns the units taken from each turn. */
    List<Integer> cutToAllowance(Queue queue) {
        return cutTo(ALLOWED, queue);
    }

    /** A buyer who is left with no units has done nothing wrong, and waits again with the same rank for a whole turn. */
    private List<Integer> cutTo(String units, Queue queue) {
        return jdbc.sql("""
                        with cut as materialized (
                            select buyer_id as buyer, granted as had, %1$s as kept from place, sale, product
                            where sale.key = :sale and product.key = :product and place.sale_key = :sale
                              and place.product_key = :product and state = 'ADMITTED' and %1$s < granted
                        )
                        update place
                        set state = case kept when 0 then 'WAITING' else state end, granted = nullif(kept, 0),
                            turn_ends_at = case when kept > 0 then turn_ends_at end, turn_left = null, %2$s
                        from cut
                        where sale_key = :sale and buyer_id = cut.buyer and buyer_id = any(array(select buyer from cut))
                        returning had - kept
                        """.formatted(units, Places.CHANGED))
                .param("sale", queue.saleKey())
                .param("product", queue.productKey())
                .query((row, n) -> row.getInt(1))
                .list();
    }

    List<Place> start(Queue queue, Sale sale, int available, int most) {
        var front = jdbc.sql(FRONT)
                .param("sale", queue.saleKey())
                .param("product", queue.productKey())
                .param("most", Math.min(available, most))
                .query((row, n) -> Map.entry(row.getString(1), row.getInt(2)))
                .list();
        var granted = TurnRules.grant(front.stream().map(Map.Entry::getValue).toList(), available);
        return jdbc.sql(START)
                .param("sale", queue.saleKey())
                .param("buyers", Sql.column(front.subList(0, granted.size()), Map.Entry::getKey))
                .param("units", Sql.array(granted))
                .param("seconds", requireNonNull(sale.waitingRoom()).turnSeconds())
                .query(Places::read)
                .list();
    }

    /** Nobody could order meanwhile, so every open turn starts afresh. After a close there are some only if the scheduler was held up. */
    @EventListener
    void restart(SaleResumed resumed) {
        jdbc.sql(RESTART + "place.sale_key = ?").param(resumed.sale().key()).update();
    }

    /** The same for a product that comes back before the scheduler has seen it leave. */
    @EventListener
    void restart(ProductsMoved moved) {
        jdbc.sql(RESTART + "product_key = any(?::text[])")
                .param(Sql.array(moved.keys()))
                .update();
    }

    /** The same after an outage of the checkout, for the turns that had not run out when it began. */
    void restartOpenAt(Instant outage) {
        jdbc.sql(RESTART + "turn_ends_at > ?::timestamptz")
                .param(outage.toString())
                .update();
    }

    List<String> productsWithTurns() {
        return jdbc.sql("select distinct product_key from place where state = 'ADMITTED'")
                .query((row, n) -> row.getString(1))
                .list();
    }

    long waiting() {
        return jdbc.sql("""
                select count(*) from place join sale on sale.key = place.sale_key
                where state = 'WAITING' and turn_seconds is not null and coalesce(closes_at > now(), true)
                """).query(Long.class).single();
    }
}
