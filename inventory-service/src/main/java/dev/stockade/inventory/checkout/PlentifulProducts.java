package dev.stockade.inventory.checkout;

import dev.stockade.inventory.stock.StockLevel;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** The products that were far from selling out at their last commit here. A wrong entry costs a batch one more round, since the ledger decides. */
@Component
class PlentifulProducts {
    /** The units of eight full batches. */
    private static final int PLENTY = 2_048;

    private static final int MAX_PRODUCTS = 4_096;

    private final Set<String> keys = ConcurrentHashMap.newKeySet();

    void note(Collection<StockLevel> levels) {
        if (keys.size() + levels.size() > MAX_PRODUCTS) {
            keys.clear();
        }
        for (StockLevel level : levels) {
            if (level.available() >= PLENTY) {
                keys.add(level.productKey());
            } else {
                keys.remove(level.productKey());
            }
        }
    }

    boolean include(Set<String> productKeys) {
        return !productKeys.isEmpty() && keys.containsAll(productKeys);
    }
}
