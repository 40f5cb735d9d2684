package dev.stockade.system.faults.history;

import java.util.List;
import java.util.Map;

/**
 * The shop as its API showed it at {@code takenAt}, when the faults had ended and every hold had had time to lapse.
 * {@code buyable} is how many units of each product a buyer could then really get.
 */
public record FinalState(
        long takenAt,
        List<Product> products,
        Map<String, Order> orders,
        List<String> auditFindings,
        Map<String, Long> buyable) {

    /** How a product was put on sale. {@code limitPerBuyer} is null for none. */
    public record Listing(String sku, String sale, Integer limitPerBuyer, long firstTotal) {}

    /** An entry in the ledger. */
    public record Movement(String kind, int quantity, String orderId) {}

    public record Product(Listing listing, long total, long held, long sold, List<Movement> movements) {

        public String sku() {
            return listing.sku();
        }
    }
}
