package dev.stockade.inventory.catalog;

import java.util.List;

/** Published in the transaction that has put them in another sale, or in none. */
public record ProductsMoved(List<String> keys) {}
