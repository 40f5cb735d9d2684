package dev.stockade.inventory.stock;

import java.util.Set;

/** Published inside the transaction that deletes them. */
public record ProductsDeleted(Set<String> keys) {}
