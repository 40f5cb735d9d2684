package dev.stockade.inventory.checkout;

import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.inventory.counter.StockCounters;
import dev.stockade.inventory.stock.StockLevel;
import dev.stockade.lock.LockException;
import dev.stockade.lock.LockTimeoutException;
import dev.stockade.support.ByTraffic;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.redisson.client.RedisException;
import org.springframework.stereotype.Component;

/** Reserves a batch. Lua proposes and the ledger decides; whatever Redis cannot help with goes to the ledger alone. */
@Component
class Reserver {

    /** A round can be spent on buyers whom the ledger then refuses, so there is no telling how many would be needed. */
    private static final int MAX_ROUNDS = 3;
    /** No further round starts after this long, which bounds the time that a slow Redis costs a batch. */
    private static final Duration ROUNDS_BUDGET = Duration.ofMillis(500);

    private final StockCounters counters;
    private final LockedDeduction lockedDeduction;
    private final Ledger ledger;
    private final PlentifulProducts plentiful;
    private final RedisBreaker redis = new RedisBreaker();
    private final ByTraffic<Counter> outages;
    private final ByTraffic<Counter> lockTimeouts;

    Reserver(
            StockCounters counters,
            LockedDeduction lockedDeduction,
            Ledger ledger,
            PlentifulProducts plentiful,
            MeterRegistry meters) {
        this.counters = counters;
        this.lockedDeduction = lockedDeduction;
        this.ledger = ledger;
        this.plentiful = plentiful;
        this.outages = withoutRedis(meters, "outage");
        this.lockTimeouts = withoutRedis(meters, "lock_timeout");
    }

    private static ByTraffic<Counter> withoutRedis(MeterRegistry meters, String cause) {
        return ByTraffic.counter(
                meters,
                Counter.builder("stockade.batches.without.redis")
                        .description("Batches that went straight to the ledger")
                        .tag("cause", cause));
    }

    /** One outcome for each request, in their order. */
    List<HoldOutcome> reserve(List<HoldRequest> requests) {
        var batch = new Batch(requests);
        if (redis.allowsTry()) {
            reserveWithRedis(batch);
        } else {
            outages.current().increment();
        }
        if (!batch.isAnswered()) {
            reserveInLedgerAlone(batch);
        }
        return batch.outcomes();
    }

    private void reserveWithRedis(Batch batch) {
        long lastStart = System.nanoTime() + ROUNDS_BUDGET.toNanos();
        try {
            reserveIfPlentiful(batch);
            for (int round = 0;
                    round < MAX_ROUNDS && !batch.forCounters().isEmpty() && System.nanoTime() - lastStart < 0;
                    round++) {
                reserveOnce(batch);
            }
            redis.worked();
        } catch (LockTimeoutException e) {
            lockTimeouts.current().increment();
        } catch (LockException | RedisException e) {
            redis.failed(e);
            outages.current().increment();
        }
    }

    private void reserveIfPlentiful(Batch batch) {
        var productKeys = HoldRequest.productKeysOf(batch.open());
        if (!plentiful.include(productKeys)) {
            return;
        }
        try {
            lockedDeduction.reserveFromPlenty(productKeys, batch).getNow(null);
        } catch (CompletionException failed) {
            // The aspect reports a lock that it could not take in the future. Counters that were not set can wait.
            if (failed.getCause() instanceof LockException notTaken) {
                throw notTaken;
            }
        }
    }

    private void reserveOnce(Batch batch) {
        var corrections = screen(batch, counters.peek(HoldRequest.productKeysOf(batch.forCounters())));
        var productKeys = HoldRequest.productKeysOf(batch.forCounters());
        if (!productKeys.isEmpty()) {
            lockedDeduction.reserve(productKeys, batch, corrections);
        }
    }

    /**
     * Answers, with no lock and no write, the requests that the counters cannot serve and the ledger cannot either.
     * Returns the ledger's levels for the counters that turned out to be too low.
     */
    private List<StockLevel> screen(Batch batch, Map<String, Integer> available) {
        var doubtful = batch.forCounters().stream()
                .filter(request -> request.items().stream()
                        .anyMatch(item -> item.quantity() > available.getOrDefault(item.productKey(), 0)))
                .toList();
        if (doubtful.isEmpty()) {
            return List.of();
        }
        var preview = ledger.preview(doubtful);
        batch.answerHopeless(doubtful, preview);
        var stillWanted = HoldRequest.productKeysOf(batch.forCounters());
        return preview.levels().stream()
                .filter(level -> stillWanted.contains(level.productKey()))
                .toList();
    }

    private void reserveInLedgerAlone(Batch batch) {
        var open = batch.open();
        batch.answerHopeless(open, ledger.preview(open));
        if (!batch.isAnswered()) {
            var hopeful = batch.open();
            batch.answer(hopeful, ledger.reserve(hopeful, HoldRequest.productKeysOf(hopeful)));
        }
    }
}
