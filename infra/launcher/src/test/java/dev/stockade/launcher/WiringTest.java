package dev.stockade.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.store.Database;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WiringTest {

    private final Instance gateway = new Instance(Service.GATEWAY, 1, 1, 2);
    private final Instance order = new Instance(Service.ORDER_SERVICE, 1, 3, 4);
    private final Wiring wiring = new Wiring(
            List.of(gateway, order, new Instance(Service.ORDER_SERVICE, 2, 5, 6)),
            new Secrets("operator", "signing", "internal", "superuser", "redis"),
            new Database("url", "orders", "orders-word"),
            new Database("url", "inventory", "inventory-word"),
            Map.of("spring.data.redis.password", "redis"));

    @Test
    void aServiceGetsOnlyItsOwnSecrets() {
        assertThat(wiring.environment(order, Map.of()).values())
                .contains("internal", "orders-word")
                .doesNotContain("operator", "signing", "superuser", "redis", "inventory-word");
    }

    @Test
    void theGatewayKnowsEveryInstance() {
        assertThat(wiring.environment(gateway, Map.of()))
                .containsEntry("STOCKADE_SERVICES_ORDER", "http://127.0.0.1:3,http://127.0.0.1:5");
    }

    @Test
    void theShellsSettingsPassThroughUnlessTheyWouldRewireTheShop() {
        var shell = Map.of("STOCKADE_CURRENCY", "EUR", "SPRING_DATA_REDIS_URL", "theirs", "SERVER_PORT", "80");

        assertThat(wiring.environment(gateway, shell))
                .containsEntry("STOCKADE_CURRENCY", "EUR")
                .containsEntry("SERVER_PORT", "1")
                .doesNotContainKey("SPRING_DATA_REDIS_URL");
    }
}
