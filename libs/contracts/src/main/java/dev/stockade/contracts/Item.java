package dev.stockade.contracts;

import dev.stockade.support.Inputs;

public record Item(String sku, int quantity) {
    public String productKey() {
        return Inputs.keyOf(sku);
    }
}
