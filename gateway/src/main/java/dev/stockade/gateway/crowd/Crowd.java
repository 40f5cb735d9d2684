package dev.stockade.gateway.crowd;

import dev.stockade.support.ErrorCode;
import java.util.EnumMap;
import java.util.Map;
import java.util.UUID;

/** How a crowd's buyers have fared so far. */
final class Crowd {

    record Progress(
            String id,
            String sale,
            int buyers,
            int answered,
            int placed,
            Map<ErrorCode, Integer> refused,
            boolean done) {}

    private final String id = UUID.randomUUID().toString();
    private final String sale;
    private final int buyers;
    private final Map<ErrorCode, Integer> refused = new EnumMap<>(ErrorCode.class);
    private int placed;

    Crowd(String sale, int buyers) {
        this.sale = sale;
        this.buyers = buyers;
    }

    String id() {
        return id;
    }

    int buyers() {
        return buyers;
    }

    synchronized void countOrder() {
        placed++;
    }

    synchronized void countRefusal(ErrorCode code) {
        refused.merge(code, 1, Integer::sum);
    }

    synchronized Progress progress() {
        int answered =
                placed + refused.values().stream().mapToInt(Integer::intValue).sum();
        return new Progress(id, sale, buyers, answered, placed, new EnumMap<>(refused), answered == buyers);
    }
}
