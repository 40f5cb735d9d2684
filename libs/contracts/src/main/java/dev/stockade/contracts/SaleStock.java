package dev.stockade.contracts;

/** What a sale's own holds and turns have taken, and what is left of the products in it now. */
public record SaleStock(long available, long held, long sold, String currency) {}
