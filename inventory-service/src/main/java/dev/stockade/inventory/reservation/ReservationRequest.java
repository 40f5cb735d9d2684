package dev.stockade.inventory.reservation;

import dev.stockade.web.Inputs;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One checkout, as order-service has checked it: each SKU stands once. After {@code deadline}, in milliseconds since
 * 1970, its caller has been told to retry, so it must not take stock any more.
 */
record ReservationRequest(
        UUID id,
        String buyerId,
        String idempotencyKey,
        String fingerprint,
        @Nullable String cartVersion,
        List<Item> items,
        @Nullable Long expectedTotal,
        @Nullable Map<String, String> metadata,
        long deadline,
        @Nullable String traceId) {

    record Item(String sku, int quantity) {
        String productKey() {
            return Inputs.keyOf(sku);
        }
    }

    static Set<String> productKeysOf(Collection<ReservationRequest> requests) {
        var keys = new HashSet<String>();
        requests.forEach(request -> request.items().forEach(item -> keys.add(item.productKey())));
        return keys;
    }
}
