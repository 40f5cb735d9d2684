package dev.stockade.contracts;

import dev.stockade.support.Inputs;

/** Some units of one product, as a buyer asks for them. */
public record Item(String sku, Integer quantity) {
    public Item {
        Inputs.id("sku", sku);
        Inputs.within("quantity", quantity, 1, Inputs.MAX_QUANTITY);
    }

    public String productKey() {
        return Inputs.keyOf(sku);
    }
}
