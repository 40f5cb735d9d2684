package dev.stockade.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import dev.stockade.system.Operator.Stock;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FirefoxIT extends BrowserTest {

    @Override
    Browser engine() {
        return Browsers.firefox();
    }

    @Test
    void aPurchaseFromTheCartWhoseAnswerIsLost() {
        String sku = operator.newProduct(5);
        Tab guest = atProduct(sku)
                .sees("Only 5 left")
                .press("Add to cart")
                .follow("View cart")
                .press("One more")
                .sees("2 items");
        assertThat((String) guest.page().evaluate("navigator.userAgent")).contains("Firefox");

        guest.sees("Place order")
                .with(Network.LOSING_ANSWERS)
                .press("Place order")
                .sees("Still confirming")
                .reload()
                .with(Network.GOOD);

        guest.isOn("reserved for you").press("Pay $39.98").isOn("Paid");
        assertThat(operator.stock(sku)).isEqualTo(new Stock(3, 0, 2));
    }

    @Test
    void fromTheQueueToPayment() {
        String sku = operator.newProduct(operator.newSale(Map.of("waitingRoom", Map.of("turnSeconds", 600))), 1);
        Tab first = atProduct(sku).press("Join the queue").isOn("It’s your turn");
        Tab second = atProduct(sku)
                .press("Join the queue")
                .isOn("You’re in the queue")
                .follow("Cart");

        first.press("Place order").press("Cancel order").confirm("Cancel order");

        second.follow("Go to your turn")
                .press("Place order")
                .press("Pay $19.99")
                .isOn("Paid");
        assertThat(operator.stock(sku)).isEqualTo(new Stock(0, 0, 1));
    }
}
