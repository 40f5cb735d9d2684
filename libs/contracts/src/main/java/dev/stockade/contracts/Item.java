package dev.stockade.contracts;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.stockade.support.Inputs;

@JsonIgnoreProperties(ignoreUnknown = true)
public record Item(String sku, int quantity) {
    public String productKey() {
        return Inputs.keyOf(sku);
    }
}
