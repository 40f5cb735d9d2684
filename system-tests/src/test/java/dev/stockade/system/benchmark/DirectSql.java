package dev.stockade.system.benchmark;

import dev.stockade.launcher.store.Database;
import dev.stockade.system.Operator;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;

/** The shop's database, read and filled behind the services' backs. */
record DirectSql(Database database) {

    static final long PLENTY = 100_000_000;

    /** Adds the products "SALE-1" and on, as if an old transaction had, and returns their SKUs. */
    List<String> addProducts(String sale, int count, long total) {
        execute("""
                with made as (
                    insert into inventory.product (key, sku, name, price, sale_key, total, stock_version, changed_xid)
                    select sku, sku, sku, %d, '%s', %d, 1, '3'
                    from generate_series(1, %d) n, concat('%2$s-', n) sku
                    returning key, total, price
                )
                insert into inventory.movement (product_key, at, kind, quantity, price)
                select key, now() - interval '3 days', 'CREATED', total, price from made
                """.formatted(Operator.PRICE, sale, total, count));
        return IntStream.rangeClosed(1, count).mapToObj(n -> sale + "-" + n).toList();
    }

    /** Checks the units that a sale's products show as {@code held} or {@code sold}, and its orders in both schemas. */
    void assertOrders(Run run, String sale, int linesPerOrder, String status) {
        awaitOrderBook();
        String units = "select sum(%s) from inventory.product where sale_key = ?"
                .formatted(status.equals("PAID") ? "sold" : "held");
        String lines = """
                select count(*) from inventory.product p
                join orders.order_sku s on s.sku_key = p.key
                join orders.orders o on o.id = s.id
                join inventory.hold h on h.id = s.id and h.version = o.version
                where p.sale_key = ? and o.status = ?
                """;
        run.assertStored("orders by the products' stock", number(units, sale) / linesPerOrder);
        run.assertStored("orders with a hold", number(lines, sale, status) / linesPerOrder);
    }

    /** So that a round does not pay for the orders of the rounds before it. */
    void empty() {
        awaitOrderBook();
        // The services' loops can deadlock with it.
        Awaitility.await().ignoreExceptions().untilAsserted(() -> execute("""
                do $$ begin execute (
                    select 'truncate ' || string_agg(schemaname || '.' || tablename, ', ') from pg_tables
                    where schemaname in ('inventory', 'orders', 'baselines')
                    and tablename in ('product', 'movement', 'hold', 'reservation', 'buyer_units', 'place', 'queue',
                                          'sale_product', 'orders', 'order_sku', 'order_sale', 'order_event', 'event_batch',
                                          'payment', 'sale_revenue', 'member')
                ) || ' cascade'; end $$
                """));
        execute("checkpoint");
    }

    private void awaitOrderBook() {
        Awaitility.await("order-service to confirm every change")
                .atMost(Duration.ofMinutes(1))
                .until(() -> number("select count(*) from inventory.outbox") == 0);
    }

    void execute(String sql) {
        try {
            database.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    long number(String query, String... parameters) {
        return Long.parseLong(column(query, parameters).get(0));
    }

    List<String> column(String query, String... parameters) {
        try (var connection = database.connect();
                var statement = connection.prepareStatement(query)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            var values = new ArrayList<String>();
            for (var rows = statement.executeQuery(); rows.next(); ) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
