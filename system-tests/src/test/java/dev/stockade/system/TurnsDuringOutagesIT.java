package dev.stockade.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TurnsDuringOutagesIT {

    private static final RunningShop SHOP = RunningShop.shared();
    private static final int TURN_SECONDS = 4;

    @ParameterizedTest
    @ValueSource(strings = {"gateway", "order-service", "inventory-service"})
    void anOutageLongerThanATurnCostsNobodyTheirs(String service) {
        Operator operator = SHOP.client().operator();
        String sale = operator.newSale(Map.of("paused", true, "waitingRoom", Map.of("turnSeconds", TURN_SECONDS)));
        String sku = operator.newProduct(sale, 1);
        String room = "/api/waiting-room/" + sale;
        var buyers = Stream.generate(SHOP.client()::newBuyer).limit(2).toList();
        buyers.forEach(buyer -> buyer.http().post(room, Buyer.line(sku, 1)).expect(200));
        operator.http()
                .patch("/api/admin/sales/" + sale, Map.of("paused", false))
                .expect(200);
        Instant end = Instant.parse(
                await().until(() -> buyers.get(0).http().get(room).json(), place -> place.has("turnEndsAt"))
                        .get("turnEndsAt")
                        .asString());

        var process = SHOP.processes(service).get(0);
        SHOP.signal(process, "STOP");
        try {
            await("the turn's time to pass").until(() -> Instant.now().isAfter(end.plusSeconds(2)));
        } finally {
            SHOP.signal(process, "CONT");
        }

        buyers.get(0).buy(sku, 1).expect(201);
        assertThat(buyers.get(1).http().get(room).expect(200).get("state").asString())
                .isEqualTo("WAITING");
    }
}
