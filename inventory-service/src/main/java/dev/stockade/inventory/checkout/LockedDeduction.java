package dev.stockade.inventory.checkout;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.HoldRequest;
import dev.stockade.inventory.counter.StockCounters;
import dev.stockade.inventory.stock.StockLevel;
import dev.stockade.lock.DistributedLock;
import dev.stockade.lock.LockMode;
import dev.stockade.support.ByTraffic;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** The part of reserving that runs under the products' locks, which keep the counters and the ledger in step. */
@Component
class LockedDeduction {

    private final StockCounters counters;
    private final Ledger ledger;
    private final PlentifulProducts plentiful;
    private final ByTraffic<Counter> resets;

    LockedDeduction(StockCounters counters, Ledger ledger, PlentifulProducts plentiful, MeterRegistry meters) {
        this.counters = counters;
        this.ledger = ledger;
        this.plentiful = plentiful;
        this.resets = ByTraffic.counter(
                meters,
                Counter.builder("stockade.counter.resets")
                        .description(
                                "Stock counters in Redis that were missing or wrong, and were set from the ledger"));
    }

    /**
     * Answers the open requests that the counters cover, and leaves the rest open. The lock is not checked before the
     * commit: the ledger is right without it, and a transaction must not wait on Redis.
     */
    @DistributedLock(name = "stock", keys = "#productKeys", waitFor = "500ms", checkBeforeCommit = false)
    public void reserve(Set<String> productKeys, Batch batch, Collection<StockLevel> corrections) {
        if (!corrections.isEmpty()) {
            resets.current().increment(counters.publish(corrections));
        }
        counters.publish(deductAndCommit(productKeys, batch));
    }

    /**
     * The same for products that are far from selling out, where no batch can take another's units. Such batches share the
     * lock, so that one's round trip to the ledger is not spent waiting for the other's. The batch is answered on return, and
     * its buyers need not wait for the future, which sets the counters and releases the lock.
     */
    @DistributedLock(
            name = "stock",
            keys = "#productKeys",
            waitFor = "500ms",
            mode = LockMode.READ,
            checkBeforeCommit = false)
    public CompletableFuture<?> reserveFromPlenty(Set<String> productKeys, Batch batch) {
        return counters.startPublishing(deductAndCommit(productKeys, batch));
    }

    /** Returns the levels to publish, which also give back what Lua took for requests that were refused, or short on another line. */
    private Collection<StockLevel> deductAndCommit(Set<String> productKeys, Batch batch) {
        var covered = deduct(batch.forCounters());
        var verdict = ledger.reserve(covered, productKeys);
        batch.answer(covered, verdict);
        plentiful.note(verdict.levels());
        return verdict.levels();
    }

    private List<HoldRequest> deduct(List<HoldRequest> requests) {
        var claims = new HashMap<String, List<Integer>>();
        for (var request : requests) {
            request.items()
                    .forEach(item -> claims.computeIfAbsent(item.productKey(), key -> new ArrayList<>())
                            .add(item.quantity()));
        }
        var replies = new HashMap<String, Iterator<Boolean>>();
        counters.deduct(UUID.randomUUID().toString(), claims)
                .forEach((key, taken) -> replies.put(key, taken.iterator()));

        var covered = new ArrayList<HoldRequest>();
        for (var request : requests) {
            boolean everyLine = true;
            for (var item : request.items()) {
                everyLine &= requireNonNull(replies.get(item.productKey())).next();
            }
            if (everyLine) {
                covered.add(request);
            }
        }
        return covered;
    }
}
