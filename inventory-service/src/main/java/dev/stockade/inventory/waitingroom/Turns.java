package dev.stockade.inventory.waitingroom;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.SaleResumed;
import java.util.List;
import java.util.Objects;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Starts and ends turns. The caller holds the products' row locks and the sales' gates, and moves the units. */
@Repository
class Turns {

    record Line(String saleKey, String productKey) {}

    /** A pause stops the clock. Closing the sale or its room, or taking the product out of it, ends a turn at once. */
    private static final String LAPSED = """
            place.state = 'ADMITTED'
            and (sale.turn_seconds is null or product.sale_key is distinct from sale.key or sale.closes_at <= now()
                 or (not sale.paused and place.turn_ends_at <= now()))
            """;

    private final JdbcClient jdbc;

    Turns(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Lines that have a turn to end or a buyer to admit. In random order, so that none is always left for last. */
    List<Line> linesWithWork(int most) {
        return jdbc.sql("""
                select line.sale_key, line.product_key
                from line join sale on sale.key = line.sale_key join product on product.key = line.product_key
                where (select true from place where product_key = line.product_key and sale_key = line.sale_key and
                """ + LAPSED + """
                       limit 1)
                   or (sale.turn_seconds is not null and not sale.paused and product.sale_key = sale.key
                       and now() <@ tstzrange(sale.opens_at, sale.closes_at) and product.held + product.sold < product.total
                       and (select true from place where sale_key = line.sale_key and product_key = line.product_key
                                                     and state = 'WAITING' order by rank limit 1))
                order by random() limit ?
                """)
                .param(most)
                .query((row, n) -> new Line(row.getString(1), row.getString(2)))
                .list();
    }

    List<Place> endLapsed(Line line) {
        return jdbc.sql("update place set state = 'MISSED', " + Places.CHANGED + """
                 from sale, product
                where sale.key = :sale and product.key = :product
                  and place.sale_key = :sale and place.product_key = :product and
                """ + LAPSED + " returning place.*")
                .param("sale", line.saleKey())
                .param("product", line.productKey())
                .query(Places::read)
                .list();
    }

    /** Admits from the front until the units are gone. The last one is offered what remains, so nobody blocks the line. */
    List<Place> start(Line line, Sale sale, int available, int most) {
        return jdbc.sql("""
                with front as (
                    select buyer_id as buyer, quantity,
                           sum(quantity) over (order by rank rows unbounded preceding) - quantity as units_ahead
                    from (select * from place where sale_key = :sale and product_key = :product and state = 'WAITING'
                          order by rank limit :most) waiting
                )
                update place
                set state = 'ADMITTED', granted = least(front.quantity, :available - front.units_ahead),
                    turn_ends_at = least(statement_timestamp() + coalesce(turn_left, :seconds * interval '1 second'),
                                         :closesAt::timestamptz),
                """ + Places.CHANGED + """
                 from front
                where sale_key = :sale and buyer_id = front.buyer and buyer_id = any(array(select buyer from front))
                  and front.units_ahead < :available
                returning place.*
                """)
                .param("sale", line.saleKey())
                .param("product", line.productKey())
                .param("available", available)
                .param("most", Math.min(available, most))
                .param("seconds", requireNonNull(sale.waitingRoom()).turnSeconds())
                .param("closesAt", Objects.toString(sale.closesAt(), null))
                .query(Places::read)
                .list();
    }

    /** Nobody could order during the pause, so every open turn starts afresh. */
    @EventListener
    void restart(SaleResumed resumed) {
        jdbc.sql(
                        "update place set turn_ends_at = least(statement_timestamp() + turn_seconds * interval '1 second', closes_at), "
                                + Places.CHANGED + """
                 from sale
                where sale.key = :sale and turn_seconds is not null and place.sale_key = :sale and state = 'ADMITTED'
                """)
                .param("sale", resumed.sale().key())
                .update();
    }

    long waiting() {
        return jdbc.sql("""
                select count(*) from place join sale on sale.key = place.sale_key
                where state = 'WAITING' and turn_seconds is not null and coalesce(closes_at > now(), true)
                """).query(Long.class).single();
    }
}
