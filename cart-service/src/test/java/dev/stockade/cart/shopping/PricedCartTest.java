package dev.stockade.cart.shopping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.CartContents;
import dev.stockade.contracts.Item;
import dev.stockade.contracts.ListedProduct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PricedCartTest {

    @Test
    void pricesWhatIsOnSaleAndMarksWhatIsNot() {
        var products = new ListedProduct(
                "Runner-01",
                "Trail Runner",
                12_900,
                "USD",
                "/samples/runner.svg",
                "drop",
                "runner",
                Map.of("Size", "9"),
                98,
                ListedProduct.State.IN_STOCK);
        var priced = PricedCart.of(
                new CartContents("v", List.of(new Item("gone", 1), new Item("runner-01", 2))), List.of(products));
        assertThat(priced.total()).isEqualTo(25_800);
        assertThat(priced.lines())
                .containsExactly(
                        new PricedCart.Line("gone", "gone", null, 0, 1, null, null, null, null, true),
                        new PricedCart.Line(
                                "Runner-01",
                                "Trail Runner",
                                Map.of("Size", "9"),
                                12_900,
                                2,
                                "/samples/runner.svg",
                                "drop",
                                98,
                                ListedProduct.State.IN_STOCK,
                                null));
    }
}
