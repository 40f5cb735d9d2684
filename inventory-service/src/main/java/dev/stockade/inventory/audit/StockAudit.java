package dev.stockade.inventory.audit;

import dev.stockade.contracts.Finding;
import dev.stockade.support.sql.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Checks the ledger against itself. Each check is one statement, so it sees no transaction half done. */
@Component
@Transactional(readOnly = true)
class StockAudit {

    private static final Duration TIME_LIMIT = Duration.ofSeconds(50);

    /** A product's figures must equal both the sum of its movements and the sum of its holds' lines and turns. */
    private static final String STOCK = """
            with scope as (select * from product where %s),
            moved as (
                select product_key as key, sum(quantity * k.total) as total, sum(quantity * k.held) as held,
                       sum(quantity * k.sold) as sold
                from movement join movement_kind k using (kind)
                where product_key in (select key from scope) group by 1
            ), reserved as (
                select lower(line.sku collate "C") as key,
                       sum(quantity) filter (where status = 'HELD') as held,
                       sum(quantity - coalesce(returned, 0)) filter (where status = 'CONFIRMED') as sold
                from hold, jsonb_to_recordset(lines) as line (sku text, quantity int, returned int)
                where status in ('HELD', 'CONFIRMED') and %s group by 1
            ), admitted as (
                select product_key as key, sum(granted) as held from place where state = 'ADMITTED' group by 1
            ), figures as (
                select sku, array[p.total, p.held, p.sold]::bigint[] as product,
                       array[coalesce(m.total, 0), coalesce(m.held, 0), coalesce(m.sold, 0)] as movements,
                       array[p.total, coalesce(r.held, 0) + coalesce(a.held, 0), coalesce(r.sold, 0)] as reservations
                from scope p left join moved m using (key) left join reserved r using (key)
                     left join admitted a using (key)
            )
            select f.name, sku, f.detail from figures, lateral (values
                ('oversold', product[2] + product[3] > product[1],
                 format('%%s held and %%s sold of %%s.', product[2], product[3], product[1])),
                ('movements', product <> movements,
                 format('Total, held and sold are %%s, but its movements add up to %%s.', product, movements)),
                ('reservations', product <> reservations,
                 format('Held and sold are %%s, but its holds and turns add up to %%s.', array[product[2], product[3]], array[reservations[2], reservations[3]]))
            ) f (name, wrong, detail)
            where wrong order by sku limit :most
            """;

    private static final String BUYER_UNITS = """
            with reserved as (
                select line.sale collate "C" as sale_key, buyer_id, sum(quantity - coalesce(returned, 0)) as units,
                       count(distinct id) filter (where status = 'HELD') as open_holds
                from hold, jsonb_to_recordset(lines) as line (sale text, quantity int, returned int)
                where status in ('HELD', 'CONFIRMED') group by 1, 2
            ), figures as (
                select sale_key, buyer_id, array[coalesce(b.units, 0), coalesce(b.open_holds, 0)] as counted,
                       array[coalesce(r.units, 0), coalesce(r.open_holds, 0)] as reserved
                from buyer_units b full join reserved r using (sale_key, buyer_id)
            )
            select 'buyer-units', null, format(
                       'The units and open holds of buyer %s in sale %s are %s, but the holds add up to %s.',
                       buyer_id, sale_key, counted, reserved)
            from figures where counted <> reserved
            limit :most
            """;

    private final JdbcClient jdbc;

    StockAudit(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    List<Finding> ofEverything() {
        Sql.allowBulkWork(jdbc, TIME_LIMIT);
        var findings = new ArrayList<>(find(jdbc.sql(STOCK.formatted("true", "true"))));
        findings.addAll(find(jdbc.sql(BUYER_UNITS)));

        return findings;
    }

    List<Finding> ofProducts(Collection<String> keys) {
        Sql.allowBulkWork(jdbc, TIME_LIMIT);
        String sql = STOCK.formatted(
                "key = any(:keys::text[])",
                "id in (select hold_id from movement where product_key = any(:keys::text[]) and kind = 'HELD')");
        return find(jdbc.sql(sql).param("keys", Sql.array(keys)));
    }

    private static List<Finding> find(JdbcClient.StatementSpec check) {
        return check.param("most", Finding.MAX_REPORTED)
                .query((row, n) -> new Finding(row.getString(1), row.getString(2), null, row.getString(3)))
                .list();
    }
}
