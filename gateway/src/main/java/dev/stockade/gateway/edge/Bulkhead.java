package dev.stockade.gateway.edge;

import dev.stockade.support.Refusal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Bounds the calls of one kind that are under way. One buyer may have a quarter of them, so it takes several to fill. */
public final class Bulkhead {

    private static final int BUYERS_TO_FILL = 4;

    private final int most;
    private final Map<String, Integer> byBuyer = new HashMap<>();
    private int inFlight;

    public Bulkhead(int most) {
        this.most = most;
    }

    public <T> Mono<T> run(Call call, Supplier<Mono<T>> work) {
        return Mono.defer(() -> enter(call.buyerId())
                ? Mono.defer(work).doFinally(signal -> leave(call.buyerId()))
                : Mono.error(Refusal.BUSY.raise()));
    }

    private synchronized boolean enter(@Nullable String buyerId) {
        if (inFlight == most || (buyerId != null && byBuyer.getOrDefault(buyerId, 0) >= most / BUYERS_TO_FILL)) {
            return false;
        }
        if (buyerId != null) {
            byBuyer.merge(buyerId, 1, Integer::sum);
        }
        inFlight++;
        return true;
    }

    private synchronized void leave(@Nullable String buyerId) {
        if (buyerId != null) {
            byBuyer.computeIfPresent(buyerId, (id, calls) -> calls == 1 ? null : calls - 1);
        }
        inFlight--;
    }
}
