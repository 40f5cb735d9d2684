package dev.stockade.order.checkout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.contracts.Item;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.IdempotencyKey;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrderFormTest {

    @Test
    void theSameWishHasOneFingerprintHoweverItIsWritten() {
        assertThat(form(new Item("A", 1), new Item("b", 2), new Item("a", 2)).fingerprint())
                .isEqualTo(form(new Item("B", 2), new Item("a", 3)).fingerprint());
    }

    @Test
    void everyPartOfTheWishChangesTheFingerprint() {
        var lines = List.of(new Item("a", 1));
        assertThat(Stream.of(
                                form(new Item("a", 1)),
                                form(new Item("a", 2)),
                                new OrderForm(lines, null, 5L, null),
                                new OrderForm(lines, null, null, Map.of("ab", "c")),
                                new OrderForm(lines, null, null, Map.of("a", "bc")),
                                new OrderForm(null, "a*1", null, null))
                        .map(OrderForm::fingerprint))
                .doesNotHaveDuplicates();
    }

    @Test
    void linesAddedTogetherStayWithinTheLimit() {
        assertThatThrownBy(() -> form(new Item("a", 10_000), new Item("A", 1)))
                .hasMessageContaining("sum of the quantities of a");
    }

    @Test
    void anOrdersIdIsFixedByItsBuyerAndKey() {
        // Stored orders are found by this id, so it must never change.
        assertThat(Checkout.orderIdOf(new Buyer("ab", List.of()), new IdempotencyKey("c")))
                .hasToString("6c032e63-1d39-814d-a16b-fdf8c6551abd")
                .isNotEqualTo(Checkout.orderIdOf(new Buyer("a", List.of()), new IdempotencyKey("bc")));
    }

    private static OrderForm form(Item... lines) {
        return new OrderForm(List.of(lines), null, null, null);
    }
}
