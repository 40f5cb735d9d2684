package dev.stockade.cart.shopping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.cart.store.Cart;
import dev.stockade.web.StrictJson;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class PricedCartTest {

    @Test
    void pricesWhatIsOnSaleAndMarksWhatIsNot() {
        var products = StrictJson.configure(JsonMapper.builder())
                .build()
                .readValue(Path.of("../libs/wire-examples/products.json"), Catalog.Product[].class);
        var priced = PricedCart.of(
                new Cart("v", List.of(new Cart.Line("gone", 1), new Cart.Line("runner-01", 2))), List.of(products));
        assertThat(priced.total()).isEqualTo(25_800);
        assertThat(priced.lines())
                .containsExactly(
                        new PricedCart.Line("gone", "gone", 0, 1, null, true),
                        new PricedCart.Line("Runner-01", "Trail Runner", 12_900, 2, "/samples/runner.svg", null));
    }
}
