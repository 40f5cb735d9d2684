package dev.stockade.baselines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.redisson.api.RBucket;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A product's units, as a number in Redis and as a row in PostgreSQL. Each way to take some says whether it did. */
@Component
class Stock {

    private static final String COUNTER = "baseline:stock:";

    private final RedissonClient redis;
    private final JdbcClient jdbc;
    private final String script;

    Stock(RedissonClient redis, JdbcClient jdbc) throws IOException {
        this.redis = redis;
        this.jdbc = jdbc;
        this.script = new ClassPathResource("lua/take.lua").getContentAsString(UTF_8);
    }

    /** Safe only under a lock. */
    boolean takeByReadAndWrite(Purchase.Line line) {
        RBucket<String> counter = redis.getBucket(COUNTER + line.sku(), StringCodec.INSTANCE);
        long left = Long.parseLong(counter.get()) - line.quantity();
        if (left >= 0) {
            counter.set(Long.toString(left));
        }
        return left >= 0;
    }

    boolean takeByScript(Purchase.Line line) {
        return redis.getScript(StringCodec.INSTANCE)
                .<Boolean>eval(
                        RScript.Mode.READ_WRITE,
                        script,
                        RScript.ReturnType.BOOLEAN,
                        List.of(COUNTER + line.sku()),
                        line.quantity());
    }

    /** One statement that commits itself, so the row is not held across a round trip. */
    boolean takeBySql(UUID id, Purchase.Line line) {
        int taken = jdbc.sql("""
                with taken as (update stock set units = units - ? where sku = ? and units >= ? returning sku)
                insert into reservation select ?, sku, ? from taken
                """)
                .params(line.quantity(), line.sku(), line.quantity(), id, line.quantity())
                .update();
        return taken == 1;
    }
}
