package dev.stockade.inventory.reservation;

import static dev.stockade.inventory.RunningInventory.JSON;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.wireExample;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.web.Code;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WireTest {

    @Test
    void readsWhatOrderServiceSends() {
        assertReadWhole("reservation-requests", ReservationRequest[].class);
        assertReadWhole("settlements", Settlement[].class);
        assertReadWhole("sync", ReservationEndpoints.Sync.class);
    }

    @Test
    void writesWhatOrderServiceReads() {
        JsonNode example = wireExample("outcomes");
        Outcome[] outcomes = {
            new Outcome.Changed(JSON.treeToValue(example.at("/0/reservation"), Reservation.class)),
            new Outcome.Refused(Code.SOLD_OUT.because("None left.", "Runner-01"))
        };
        assertThat(JSON.readTree(JSON.writeValueAsString(outcomes))).isEqualTo(example);
    }

    @Test
    void writesWhatCartServiceReads() {
        JsonNode found =
                ok("POST", "/internal/product-lookups", List.of(newProduct(1))).get(0);
        assertThat(wireExample("products").get(0).propertyNames())
                .containsAll(found.propertyNames())
                .hasSize(found.size() + 1);
    }

    private static void assertReadWhole(String name, Class<?> type) {
        JsonNode example = wireExample(name);
        assertThat(JSON.readTree(JSON.writeValueAsString(JSON.treeToValue(example, type))))
                .isEqualTo(example);
    }
}
