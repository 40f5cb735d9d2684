package dev.stockade.order.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.Hold;
import dev.stockade.order.store.Fulfilment;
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
    @CsvSource({"USD,19.90,39.80,0.00,79.60", "JPY,1990,3980,0,7960", "KWD,1.990,3.980,0.000,7.960"})
    void eachLineIsARowWithTheCurrencysDecimals(String currency, String price, String amount, String none, String total)
            throws IOException {
        var id = new UUID(1, 2);
        var at = Instant.parse("2030-01-31T18:00:00Z");
        var lines = List.of(
                new Hold.Line("cap", "Cap, \"red\"", Map.of("Size", "9"), 1990, 2, "drop", null, null),
                new Hold.Line("bag", "Bag", null, 1990, 2, "drop", null, null));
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
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        1990,
                        false,
                        new Fulfilment(at, "007", null, null, Fulfilment.NONE.earlier()))));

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
                        id + ",ann,PAID,cap,\"Cap, \"\"red\"\"\"," + rest
                                + String.join(",", ",Size: 9,0", none, none, total, price),
                        id + ",ann,PAID,bag,Bag," + rest + ",,0,,,,");
    }
}
