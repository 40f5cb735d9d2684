package dev.stockade.inventory.counter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.lock.connection.RedisConnector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisException;
import org.redisson.client.codec.StringCodec;
import org.springframework.core.io.ClassPathResource;

/** A Lua script that treats each of its keys on its own, so that on Redis Cluster it can run once per slot. */
final class CounterScript {

    /** Spreads the counters over a Cluster, and bounds the scripts that one batch needs there. */
    private static final int SHARDS = 16;

    private final RedissonClient redis;
    private final RedisConnector connector;
    private final boolean cluster;
    private final String source;
    private final Duration timeout;

    CounterScript(RedissonClient redis, RedisConnector connector, String name, Duration timeout) {
        this.redis = redis;
        this.connector = connector;
        this.cluster = redis.getConfig().isClusterConfig();
        this.timeout = timeout;
        try {
            this.source = new ClassPathResource("lua/" + name + ".lua").getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns each product's reply. The script gets {@code shared} first, and then one argument for each key. */
    Map<String, String> run(String shared, Map<String, String> argumentByProduct) {
        return await(start(shared, argumentByProduct));
    }

    /** The future always ends, at the timeout if not before. */
    CompletableFuture<Map<String, String>> start(String shared, Map<String, String> argumentByProduct) {
        Map<String, String> replies = new ConcurrentHashMap<>();
        try {
            connector.checkConnected();
            var slots = argumentByProduct.keySet().stream()
                    .collect(Collectors.groupingBy(product -> cluster ? shardOf(product) : 0));
            var calls = slots.values().stream()
                    .map(products -> send(products, shared, argumentByProduct).thenAccept(reply -> {
                        for (int i = 0; i < products.size(); i++) {
                            replies.put(products.get(i), reply.get(i));
                        }
                    }))
                    .toArray(CompletableFuture[]::new);
            return CompletableFuture.allOf(calls)
                    .thenApply(done -> replies)
                    .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (RedisException notConnected) {
            return CompletableFuture.failedFuture(notConnected);
        }
    }

    static Map<String, String> await(CompletableFuture<Map<String, String>> replies) {
        try {
            return replies.get();
        } catch (ExecutionException e) {
            throw new RedisException("A counter's script did not run", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RedisException("A counter's script did not run", e);
        }
    }

    private CompletableFuture<List<String>> send(List<String> products, String shared, Map<String, String> arguments) {
        List<Object> keys =
                products.stream().<Object>map(CounterScript::redisKey).toList();
        Object[] values = Stream.concat(Stream.of(shared), products.stream().map(arguments::get))
                .toArray();
        // READ_WRITE also for reads: it keeps them off replicas.
        return redis.getScript(StringCodec.INSTANCE)
                .<List<String>>evalAsync(RScript.Mode.READ_WRITE, source, RScript.ReturnType.LIST, keys, values)
                .toCompletableFuture();
    }

    private static String redisKey(String productKey) {
        return "stockade:{stock/" + shardOf(productKey) + "}:" + productKey;
    }

    private static int shardOf(String productKey) {
        return Math.floorMod(productKey.hashCode(), SHARDS);
    }
}
