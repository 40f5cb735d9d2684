package dev.stockade.contracts;

import java.util.List;
import java.util.UUID;

/** What a buyer means to order, sorted by SKU. It holds no stock and no prices. */
public record CartContents(String version, List<Item> lines) {

    public record Owner(String buyerId) {}

    /** Takes the ordered units out of the cart, once for each order. */
    public record Clearance(String buyerId, UUID orderId, String cartVersion, List<Item> lines) {}
}
