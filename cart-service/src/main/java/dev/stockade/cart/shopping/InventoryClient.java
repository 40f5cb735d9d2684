package dev.stockade.cart.shopping;

import dev.stockade.contracts.ListedProduct;
import java.util.List;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.PostMapping;

/** inventory-service's products. */
@FeignClient("inventory")
interface InventoryClient {

    /** Those of the SKUs that buyers can see. */
    @PostMapping("/internal/product-lookups")
    List<ListedProduct> find(List<String> skus);
}
