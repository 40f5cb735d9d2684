package dev.stockade.inventory.catalog;

/** Published inside the transaction that ends a pause or opens a sale again, while no order or turn of the sale can change. */
public record SaleResumed(Sale sale) {}
