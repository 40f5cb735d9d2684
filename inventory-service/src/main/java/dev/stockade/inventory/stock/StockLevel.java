package dev.stockade.inventory.stock;

/** A product's available units as the ledger committed them. {@code version} rises with every movement. */
public record StockLevel(String productKey, int available, long version) {}
