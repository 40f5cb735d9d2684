package dev.stockade.cart.shopping;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.PostMapping;

/** inventory-service's products. */
@FeignClient("inventory")
interface Catalog {

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Product(
            String sku, String name, int price, @Nullable String imageUrl) {}

    /** Those of the SKUs that buyers can see. */
    @PostMapping("/internal/product-lookups")
    List<Product> find(List<String> skus);
}
