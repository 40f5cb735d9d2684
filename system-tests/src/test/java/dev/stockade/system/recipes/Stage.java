package dev.stockade.system.recipes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.Debugger;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.redisson.api.RedissonClient;
import org.redisson.config.ReadMode;

/** A shop of two instances on a Redis Cluster, the stock that each side sells, and ways to look at both. */
final class Stage implements AutoCloseable {

    private final String internalToken = UUID.randomUUID().toString();
    private final Map<String, Integer> totals = new HashMap<>();
    private final RunningShop shop;
    private final Operator operator;
    private final ShopRedis redis;
    private final RedissonClient client;

    Stage() {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
        shop = RunningShop.builder()
                .instances(2)
                .redis(RedisTopology.CLUSTER)
                .javaOptions(
                        Debugger.AGENT,
                        "-Dstockade.internal-token=" + internalToken,
                        // Or a busy machine would look like an outage, and requests would go round the lock.
                        "-Dspring.data.redis.timeout=20s",
                        "-Dspring.data.redis.connect-timeout=20s")
                .start();
        operator = shop.client().operator();
        redis = new ShopRedis(shop);
        client = redis.connect(ReadMode.MASTER);
        // A breakpoint needs its class to be loaded.
        instance(0).sell(operator.newProduct(1));
    }

    Instance instance(int index) {
        return new Instance(shop.processes("inventory-service").get(index), internalToken);
    }

    ShopRedis redis() {
        return redis;
    }

    RedissonClient client() {
        return client;
    }

    void kill(Instance instance) {
        shop.signal(instance.process(), "KILL");
    }

    /** A recipe's stock, as a number. */
    String counter(int units) {
        String key = ShopClient.unique("counter");
        client.getBucket(key).set(Integer.toString(units));
        return key;
    }

    /** A recipe's stock, as a hash of total and sold. */
    String hash(String tag, int units) {
        String key = ShopClient.unique("hash" + tag);
        client.getMap(key).putAll(Map.of("total", Integer.toString(units), "sold", "0"));
        return key;
    }

    int soldIn(String hash) {
        return Integer.parseInt(client.<String, String>getMap(hash).get("sold"));
    }

    /** A product of Stockade's. It has sold a unit already, so that Redis has its counter. */
    String productWithLeft(int units) {
        String sku = operator.newProduct(units + 1L);
        totals.put(sku, units + 1);
        assertThat(instance(1).sell(sku)).isEqualTo(Instance.SOLD);
        assertThat(counted(sku)).isEqualTo(units);
        return sku;
    }

    String productInAnotherSlotThan(String other, int units) {
        return Stream.generate(() -> productWithLeft(units))
                .filter(sku -> slotOf(sku) != slotOf(other))
                .findFirst()
                .orElseThrow();
    }

    /** The units that Stockade's counter in Redis offers. */
    int counted(String sku) {
        return Integer.parseInt(client.<String, String>getMap(counterKey(sku)).get("available"));
    }

    String lockOwner(String sku) {
        assertThat(lockKeys(sku)).as("the lock on %s", sku).hasSize(1);
        return client.<String>getBucket(lockKeys(sku).get(0)).get().split(",", 2)[0];
    }

    void awaitLockLapsed(String sku) {
        await("the lease to end").until(() -> lockKeys(sku).isEmpty());
    }

    long lockTimeouts(Instance instance) {
        return (long) shop.metric(instance.process(), "distributed_lock_wait_seconds_count.*outcome=\"timeout\"");
    }

    /** As the operator sees it, through the gateway: no unit left, and none sold twice. */
    void assertSoldExactlyOut(String... skus) {
        for (String sku : skus) {
            int total = totals.get(sku);
            assertThat(operator.stock(sku)).isEqualTo(new Operator.Stock(0, total, 0));
        }
    }

    /** order-service finds the holds by itself, a few seconds after they were made. */
    void awaitAnOrderForEachUnit() {
        for (String sku : totals.keySet()) {
            await("the orders of " + sku).pollDelay(Duration.ZERO).untilAsserted(() -> {
                long units = operator.stock(sku).held();
                assertThat(operator.ordersOf(sku)).hasSize((int) units);
                assertThat(operator.auditFindings(sku)).isEmpty();
            });
        }
    }

    private int slotOf(String sku) {
        return client.getKeys().getSlot(counterKey(sku));
    }

    private String counterKey(String sku) {
        return redis.keys("stockade:*:" + sku).get(0);
    }

    private List<String> lockKeys(String sku) {
        return redis.keys("lock:*:" + sku);
    }

    @Override
    public void close() {
        try (shop) {
            client.shutdown();
        } finally {
            Awaitility.reset();
        }
    }
}
