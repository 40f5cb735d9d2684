package dev.stockade.inventory.imports;

/** The order in which an import writes. A row stays locked until the end, so those that buyers wait for come last. */
enum Stage {
    NEW,
    OFF_SALE,
    ON_SALE,
    BEING_BOUGHT
}
