package dev.stockade.contracts;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One checkout, in which each SKU stands once. With no items it only finds the hold that its id has made. After {@code
 * deadline}, in milliseconds since 1970, its caller has been told to retry, so it must not take stock any more.
 */
public record HoldRequest(
        UUID id,
        String buyerId,
        String fingerprint,
        @Nullable String cartVersion,
        List<Item> items,
        @Nullable Long expectedTotal,
        @Nullable String note,
        @Nullable List<String> passedSales,
        long deadline,
        @Nullable String traceId) {

    public static Set<String> productKeysOf(Collection<HoldRequest> requests) {
        var keys = new HashSet<String>();
        requests.forEach(request -> request.items().forEach(item -> keys.add(item.productKey())));
        return keys;
    }

    public boolean hasPassFor(String saleKey) {
        return passedSales != null && passedSales.contains(saleKey);
    }

    public HoldRequest dueBy(long latest) {
        return new HoldRequest(
                id,
                buyerId,
                fingerprint,
                cartVersion,
                items,
                expectedTotal,
                note,
                passedSales,
                Math.min(deadline, latest),
                traceId);
    }
}
