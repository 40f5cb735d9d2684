package dev.stockade.order.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.order.cart.Carts;
import dev.stockade.web.StrictJson;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class WireTest {

    private final JsonMapper json = StrictJson.configure(JsonMapper.builder()).build();

    @Test
    void writesWhatItsNeighboursRead() {
        assertWrittenAsRead("reservation-requests", Inventory.ReservationRequest[].class);
        assertWrittenAsRead("sync", Inventory.Sync.class);
        assertWrittenAsRead("cart-clearance", Carts.Clearance.class);

        UUID id = UUID.fromString(example("settlements").at("/0/id").asString());
        Inventory.Settlement[] settlements = {
            new Inventory.Settlement(id, null, "key:psp", new Inventory.Pay("ch_1", 25_800L), null),
            new Inventory.Settlement(id, "auth0|abc", "buyer", new Inventory.Cancel(), null),
            new Inventory.Settlement(id, null, "operator", new Inventory.Refund(true), null),
            new Inventory.Settlement(id, null, "key:psp", new Inventory.Extend(600), null),
            new Inventory.Settlement(id, null, "key:warehouse", new Inventory.Fulfil("parcel-7"), null)
        };
        assertThat(written(settlements)).isEqualTo(example("settlements"));
    }

    @Test
    void readsWhatItsNeighboursWrite() {
        assertWrittenAsRead("cart", Carts.Contents.class);

        JsonNode outcomes = example("outcomes");
        JsonNode read = written(json.treeToValue(outcomes, Outcome[].class));

        assertThat(read).isEqualTo(outcomes);
    }

    private void assertWrittenAsRead(String name, Class<?> type) {
        assertThat(written(json.treeToValue(example(name), type))).isEqualTo(example(name));
    }

    private JsonNode written(Object value) {
        return json.readTree(json.writeValueAsString(value));
    }

    private JsonNode example(String name) {
        return json.readTree(Path.of("../libs/wire-examples", name + ".json"));
    }
}
