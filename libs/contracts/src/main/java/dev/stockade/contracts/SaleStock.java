package dev.stockade.contracts;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;

/** What a sale's own holds and turns have taken, and what is left of the products in it now. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record SaleStock(long available, long held, long sold, String currency) {}
