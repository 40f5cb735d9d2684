package dev.stockade.system.faults.history;

import java.util.Map;

/** What a client asked for. Equal requests are repeats of each other. A new workload may add kinds of its own. */
public interface Request {

    /** {@code cartVersion} is null for a direct order; for a cart, {@code lines} is what the buyer saw in it. */
    record Buy(String buyerId, String key, Map<String, Integer> lines, String cartVersion) implements Request {}

    record Pay(String orderId, String reference) implements Request {}

    record Cancel(String orderId) implements Request {}

    record Refund(String orderId, boolean restock) implements Request {}

    record Restock(String sku, String key, int units) implements Request {}

    record AddToCart(String buyerId, String sku, int quantity) implements Request {}

    record ReadCart(String buyerId) implements Request {}

    record ReadOrder(String orderId) implements Request {}

    record ReadStock(String sku) implements Request {}

    record Audit(String sku) implements Request {}

    /** In the waiting room. */
    record Join(String buyerId, String sku) implements Request {}

    record ReadPlace(String buyerId) implements Request {}

    /** An operator's edit of the waiting room's sale or product, or the taking back of it. */
    record Edit(int number, Kind kind, boolean undo) implements Request {
        public enum Kind {
            PAUSE,
            LOWER_LIMIT_TO_ONE,
            POSTPONE,
            CLOSE,
            WITHDRAW_PRODUCT
        }
    }

    record ReadFeed(String cursor) implements Request {}

    /** A look at every event that the webhooks' receiver has had. */
    record ReadWebhooks() implements Request {}
}
