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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OrderSheetTest {

    @ParameterizedTest
    @ValueSource(
            strings = {"=1+1", "+1", "-x", "@SUM(A1)", "  =1", "＝1", "00123", "12E3", "1-2", "MAR-01", "true", "'quoted"
            })
    void whatASpreadsheetWouldRunOrConvertIsMarkedAsText(String value) {
        assertThat(OrderSheet.text(value)).isEqualTo("'" + value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"runner-01", "marker-01", "E-100", "a=b", "ann@example.com", "跑鞋", "May", "4K screen"})
    void otherTextIsLeftAlone(String value) {
        assertThat(OrderSheet.text(value)).isEqualTo(value);
    }

    @Test
    void aSemicolonCannotStartAFormula() {
        assertThat(OrderSheet.text("a;=1+1;b")).isEqualTo("a;'=1+1;b");
    }

    @ParameterizedTest
    @CsvSource({"USD,19.90,39.80", "JPY,1990,3980", "KWD,1.990,3.980"})
    void eachLineIsARowWithTheCurrencysDecimals(String currency, String price, String amount) throws IOException {
        var id = new UUID(1, 2);
        var at = Instant.parse("2030-01-31T18:00:00Z");
        var lines = List.of(
                new Hold.Line("cap", "Cap, \"red\"", 1990, 2, "drop"), new Hold.Line("bag", "Bag", 1990, 2, "drop"));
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
                .containsExactly(id + ",ann,PAID,cap,\"Cap, \"\"red\"\"\"," + rest, id + ",ann,PAID,bag,Bag," + rest);
    }
}
