package dev.stockade.inventory.hold;

import static dev.stockade.inventory.RunningInventory.atOnce;
import static dev.stockade.inventory.RunningInventory.command;
import static dev.stockade.inventory.RunningInventory.findingsOf;
import static dev.stockade.inventory.RunningInventory.lapse;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.stockOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.HoldSync;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class HoldCommandsTest {

    private final String sku = newProduct(5);
    private final String hold = order("buyer", sku, 2);

    @Test
    void ofAConfirmationAndAReleaseExactlyOneWins() {
        var answers = atOnce(2, i -> command(hold, i == 0 ? new HoldCommand.Confirm() : new HoldCommand.Release()));

        assertThat(answers)
                .isIn(
                        List.of("Changed CONFIRMED", "Unchanged CONFIRMED"),
                        List.of("Unchanged RELEASED", "Changed RELEASED"));
        assertThat(findingsOf(sku)).isEmpty();
    }

    @Test
    void aLapsedHoldExpiresByItselfAndIsOfferedUntilItIsStored() {
        lapse(hold);
        await().untilAsserted(() -> assertThat(stockOf(sku)).containsExactly(5, 0, 0));

        await().atMost(Duration.ofSeconds(30))
                .until(() -> sync(List.of(), 100_000)
                        .valueStream()
                        .anyMatch(change -> change.at("/hold/id").asString().equals(hold)
                                && change.get("version").asInt() == 2));
        assertThat(isInFlight()).isTrue();

        sync(List.of(new HoldSync.Receipt(UUID.fromString(hold), 2)), 0);
        assertThat(isInFlight()).isFalse();
    }

    private static JsonNode sync(List<HoldSync.Receipt> stored, int most) {
        return ok("POST", "/internal/hold-changes", new HoldSync(stored, most));
    }

    private boolean isInFlight() {
        return ok("POST", "/internal/hold-lookups", List.of(hold))
                .at("/0/inFlight")
                .asBoolean();
    }
}
