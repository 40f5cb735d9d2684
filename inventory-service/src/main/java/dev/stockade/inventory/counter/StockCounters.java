package dev.stockade.inventory.counter;

import dev.stockade.inventory.stock.ProductsDeleted;
import dev.stockade.inventory.stock.StockLevel;
import dev.stockade.lock.connection.RedisConnector;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/**
 * Redis's copy of each product's available units. It only proposes: a counter may be missing, too high or too low, and
 * the ledger corrects it. Every public method throws {@link RedisException} when Redis is down, hung or full.
 */
@Component
public class StockCounters {
    private static final Logger log = LoggerFactory.getLogger(StockCounters.class);

    /** Bounds Redis's memory, and ends a counter that is ahead of a ledger restored from a backup. */
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    private final CounterScript peek;
    private final CounterScript deduct;
    private final CounterScript publish;
    private final CounterScript forget;

    StockCounters(
            RedissonClient redis, RedisConnector connector, @Value("${spring.data.redis.timeout}") Duration timeout) {
        this.peek = new CounterScript(redis, connector, "peek", timeout);
        this.deduct = new CounterScript(redis, connector, "deduct", timeout);
        this.publish = new CounterScript(redis, connector, "publish", timeout);
        this.forget = new CounterScript(redis, connector, "forget", timeout);
    }

    /** The available units of those products that have a counter. */
    public Map<String, Integer> peek(Set<String> productKeys) {
        var available = new HashMap<String, Integer>();
        peek.run("", productKeys.stream().collect(Collectors.toMap(key -> key, key -> "")))
                .forEach((key, reply) -> {
                    if (!reply.equals("UNKNOWN")) {
                        available.put(key, Integer.valueOf(reply));
                    }
                });
        return available;
    }

    /** For each product's claims, in their order, whether the units were taken. */
    public Map<String, List<Boolean>> deduct(String attempt, Map<String, List<Integer>> claims) {
        var arguments = new HashMap<String, String>();
        claims.forEach((key, quantities) ->
                arguments.put(key, quantities.stream().map(String::valueOf).collect(Collectors.joining(" "))));
        var taken = new HashMap<String, List<Boolean>>();
        deduct.run(attempt, arguments)
                .forEach((key, words) -> taken.put(
                        key,
                        Arrays.stream(words.split(" ")).map("TAKEN"::equals).toList()));
        return taken;
    }

    /** Sets the counters, unless they hold a newer version. Returns how many were wrong or missing. */
    public int publish(Collection<StockLevel> levels) {
        return Collections.frequency(
                CounterScript.await(startPublishing(levels)).values(), "RESET");
    }

    /** The same without waiting. Only the future fails. */
    public CompletableFuture<Map<String, String>> startPublishing(Collection<StockLevel> levels) {
        var arguments = levels.stream()
                .collect(Collectors.toMap(StockLevel::productKey, level -> level.available() + " " + level.version()));
        return publish.start(Long.toString(LIFETIME.toSeconds()), arguments);
    }

    /** After the commit. A counter that is left does no harm: a new product's version is above it, and it expires. */
    @TransactionalEventListener
    void forget(ProductsDeleted deleted) {
        try {
            forget.run("", deleted.keys().stream().collect(Collectors.toMap(key -> key, key -> "")));
        } catch (RedisException e) {
            log.info("The counters of deleted products are left to expire: {}", e.toString());
        }
    }
}
