package dev.stockade.order.report;

import dev.stockade.support.sql.Sql;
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
            select date_bin(:bucket::interval, created_at, 'epoch') as at, count(*) from order_sale
            where sale_key = :sale and created_at >= (
                select date_bin(:bucket::interval, max(created_at), 'epoch') - :bucket::interval * (:buckets - 1)
                from order_sale where sale_key = :sale)
            group by 1 order by 1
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
