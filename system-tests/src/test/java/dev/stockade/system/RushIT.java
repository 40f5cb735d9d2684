package dev.stockade.system;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Operator.Stock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RushIT {

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();

    @Test
    void twoThousandBuyersGetExactlyTheHundredUnits() {
        String sku = operator.newProduct(100);
        List<Buyer> buyers = Crowd.of(2_000, i -> client.newBuyer());

        List<Answer> answers = Crowd.of(buyers.size(), i -> buyers.get(i).buy(sku, 1, "rush"));

        assertThat(answers.stream().collect(groupingBy(Answer::outcome, counting())))
                .isEqualTo(Map.of("201", 100L, "SOLD_OUT", 1_900L));
        assertThat(operator.stock(sku)).isEqualTo(new Stock(0, 100, 0));

        List<JsonNode> orders = operator.ordersOf(sku);
        assertThat(orders).hasSize(100);
        for (JsonNode order : orders) {
            Buyer winner = client.signIn(order.get("buyerId").asString());
            assertThat(winner.buy(sku, 1, "rush").expect(201).get("id"))
                    .as("a winner's retry, with nothing left")
                    .isEqualTo(order.get("id"));
        }
        assertThat(operator.auditFindings(sku)).isEmpty();
    }
}
