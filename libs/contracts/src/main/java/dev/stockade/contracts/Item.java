package dev.stockade.contracts;

import dev.stockade.web.Inputs;

public record Item(String sku, int quantity) {
    public String productKey() {
        return Inputs.keyOf(sku);
    }
}
