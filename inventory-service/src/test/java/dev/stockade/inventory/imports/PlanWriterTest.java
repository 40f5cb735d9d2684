package dev.stockade.inventory.imports;

import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.call;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.support.csv.Mistakes;
import dev.stockade.support.servlet.Actor;
import java.io.IOException;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What someone else does between an import's comparison and its write. */
class PlanWriterTest {
    private final String id = unique("clog");
    private final String listing = "/api/admin/listings/" + id;

    @ParameterizedTest
    @ValueSource(strings = {"adds a twin", "removes the value", "deletes a product"})
    void theImportIsToBeSentAgainIfSomeone(String does) throws IOException {
        ok("PUT", listing, Map.of("name", "Clog", "options", sizes("8", "9")));
        add("old", "8");
        String file = "sku,name,price,total,listing,option1Name,option1Value\nID-old,,5,,ID,,\nID-new,n,5,1,ID,Size,9";
        var mistakes = new Mistakes();
        var contents = Sheet.read(
                file.replace("ID", id).getBytes(UTF_8), UTF_8, Currency.getInstance("USD"), mistakes, new Notes());
        Plan plan = bean(Planner.class).plan(contents, null, false, mistakes);
        mistakes.requireNone();

        switch (does) {
            case "adds a twin" -> add("twin", "9");
            case "removes the value" -> ok("PATCH", listing, Map.of("options", sizes("8")));
            default -> call("DELETE", "/api/admin/products/" + id + "-old", null);
        }

        assertThatThrownBy(() -> bean(PlanWriter.class).write(plan, false, new Actor("operator")))
                .hasMessageStartingWith("BUSY");
        assertThat(call("GET", "/api/admin/products/" + id + "-new", null).status())
                .isEqualTo(404);
    }

    private void add(String suffix, String size) {
        ok(
                "PUT",
                "/api/admin/products/" + id + "-" + suffix,
                Map.of("name", "n", "price", 1, "total", 1, "listing", id, "options", Map.of("Size", size)));
    }

    private static Object sizes(String... values) {
        return List.of(Map.of("name", "Size", "values", values));
    }
}
