package dev.stockade.order.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.Hold;
import dev.stockade.order.store.Order;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderSheetTest {

    @ParameterizedTest
    @CsvSource({"USD,19.90,39.80", "JPY,1990,3980", "KWD,1.990,3.980"})
    void eachLineIsARowWithTheCurrencysDecimals(String currency, String price, String amount) throws IOException {
        var id = new UUID(1, 2);
        var at = Instant.parse("2030-01-31T18:00:00Z");
        var lines = List.of(
                new Hold.Line("cap", "Cap, \"red\"", Map.of("Size", "9"), 1990, 2, "drop"),
                new Hold.Line("bag", "Bag", null, 1990, 2, "drop"));
        var file = new StringWriter();

        new OrderSheet(file)
                .add(List.of(new Order(
                        id,
                        "ann",
                        Order.Status.PAID,
                        2,
                        lines,
                        7960,
                        currency,
                        Map.of("to", "a;=b"),
                        at,
                        at,
                        null,
                        at,
                        "=ref",
                        at,
                        "007",
                        null,
                        null)));

        String rest = String.join(
                ",",
                price,
                "2",
                amount,
                currency,
                at + "," + at + "," + at,
                "'=ref,," + at,
                "'007",
                "\"{\"\"to\"\":\"\"a;'=b\"\"}\"");
        assertThat(file.toString().lines().skip(1))
                .containsExactly(
                        id + ",ann,PAID,cap,\"Cap, \"\"red\"\"\"," + rest + ",Size: 9",
                        id + ",ann,PAID,bag,Bag," + rest + ",");
    }
}
