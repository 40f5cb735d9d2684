package dev.stockade.inventory.report;

import dev.stockade.web.sql.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Counts a sale's orders over the ten minutes up to its latest one, so that a rush can still be seen afterwards. */
@Repository
class OrderTimelines {

    record Bucket(Instant at, long count) {}

    private record Kept(List<Bucket> buckets, Instant until) {}

    static final int BUCKET_SECONDS = 5;
    private static final int BUCKETS = 120;

    /** A count that took longer is reused, so that consoles take a twentieth of a connection from a large sale. */
    private static final Duration CHEAP = Duration.ofMillis(100);

    private static final int REST_PER_WORK = 20;

    private static final String COUNT = """
            with latest as materialized (
                select product_key as key, last_ordered_at as at from sale_product where sale_key = :sale
            ), start as materialized (
                select date_bin(:bucket::interval, max(at), 'epoch') - :bucket::interval * (:buckets - 1) as at
                from latest
            ), placed as (
                select min(m.at) as at
                from start join latest on latest.at >= start.at, lateral (
                    select reservation_id, at from movement
                    where product_key = latest.key and at between start.at and latest.at and kind = 'HELD'
                      and sale_key = :sale
                    offset 0 -- Keeps this a range of the index for each product.
                ) m
                group by reservation_id
            )
            select date_bin(:bucket::interval, at, 'epoch') as at, count(*) from placed group by 1 order by 1
            """;

    private final Map<String, Kept> costly = new ConcurrentHashMap<>();
    private final JdbcClient jdbc;

    OrderTimelines(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Oldest first, without the buckets that hold no order. */
    List<Bucket> of(String saleKey) {
        Instant start = Instant.now();
        costly.values().removeIf(each -> each.until().isBefore(start));
        Kept kept = costly.get(saleKey);
        if (kept != null) {
            return kept.buckets();
        }
        var buckets = jdbc.sql(COUNT)
                .param("sale", saleKey)
                .param("bucket", BUCKET_SECONDS + " seconds")
                .param("buckets", BUCKETS)
                .query((row, n) -> new Bucket(Sql.instant(row, "at"), row.getLong("count")))
                .list();
        Duration took = Duration.between(start, Instant.now());
        if (took.compareTo(CHEAP) > 0) {
            costly.put(saleKey, new Kept(buckets, start.plus(took.multipliedBy(REST_PER_WORK))));
        }
        return buckets;
    }
}
