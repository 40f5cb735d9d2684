package dev.stockade.baselines;

import java.time.Duration;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.redisson.api.RBucket;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The usual ways to take stock, one request at a time. */
@RestController
class StockEndpoints {

    private static final int RETRIES = 5;
    private static final Duration RETRY_PAUSE = Duration.ofMillis(100);
    private static final Duration LEASE = Duration.ofSeconds(10);

    private final RedissonClient redis;
    private final Stock stock;

    StockEndpoints(RedissonClient redis, Stock stock) {
        this.redis = redis;
        this.stock = stock;
    }

    /** The textbook's stock service. As in Stockade, the lock keeps the counter and the ledger in step. */
    @PostMapping("/reservations")
    boolean reserve(@RequestBody FrontEndpoints.Order order) {
        return locked(
                order.line(), () -> stock.takeByScript(order.line()) && stock.takeBySql(order.id(), order.line()));
    }

    @PostMapping("/setnx")
    ResponseEntity<Void> underSetnx(@RequestBody Purchase purchase) throws InterruptedException {
        RBucket<String> lock =
                redis.getBucket("baseline:setnx:" + purchase.line().sku(), StringCodec.INSTANCE);
        String owner = UUID.randomUUID().toString();
        for (int retries = 0; !lock.setIfAbsent(owner, LEASE); retries++) {
            if (retries == RETRIES) {
                return answer(false);
            }
            Thread.sleep(RETRY_PAUSE.toMillis());
        }
        try {
            return answer(stock.takeByReadAndWrite(purchase.line()));
        } finally {
            lock.compareAndSet(owner, null);
        }
    }

    @PostMapping("/redisson")
    ResponseEntity<Void> underRedissonLock(@RequestBody Purchase purchase) {
        return answer(locked(purchase.line(), () -> stock.takeByReadAndWrite(purchase.line())));
    }

    @PostMapping("/lua")
    ResponseEntity<Void> byScript(@RequestBody Purchase purchase) {
        return answer(stock.takeByScript(purchase.line()));
    }

    @PostMapping("/sql")
    ResponseEntity<Void> bySql(@RequestBody Purchase purchase) {
        return answer(stock.takeBySql(UUID.randomUUID(), purchase.line()));
    }

    private boolean locked(Purchase.Line line, BooleanSupplier take) {
        RLock lock = redis.getLock("baseline:lock:" + line.sku());
        lock.lock();
        try {
            return take.getAsBoolean();
        } finally {
            lock.unlock();
        }
    }

    private static ResponseEntity<Void> answer(boolean taken) {
        return ResponseEntity.status(taken ? HttpStatus.CREATED : HttpStatus.CONFLICT)
                .build();
    }
}
