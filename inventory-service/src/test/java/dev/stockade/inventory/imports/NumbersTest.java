package dev.stockade.inventory.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            USD | 19.99        | 1999
            USD | 19,9         | 1990
            USD | 019          | 1900
            CNY | １９．９０   | 1990
            USD | .5           | 50
            USD | 0,500        | 50
            USD | 19.9000      | 1990
            USD | $1,299.00    | 129900
            USD | USD 5        | 500
            CAD | $5           | 500
            EUR | 1.299,00 €   | 129900
            EUR | 1\u202F299,5 | 129950
            CHF | 1'299        | 129900
            INR | 1,23,456.00  | 12345600
            JPY | ￥1,000,000  | 1000000
            KWD | 1.250        | 1250
            USD | 10000000     | 1000000000
            """)
    void aPriceIsReadAsPeopleWriteIt(Currency currency, String cell, int minorUnits) {
        assertThat(new Numbers(currency).price(cell)).isEqualTo(minorUnits);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cheap",
                "-1",
                "(5.00)",
                "1e3",
                "€5",
                "$",
                ".",
                "1.2.3",
                "1,23.00",
                "19 99",
                "19.8999",
                "10000000.01",
                "5%"
            })
    void anythingElseIsNoPrice(String cell) {
        assertThatThrownBy(() -> after().price(cell)).hasMessageContaining("is not a price in USD");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.5", "-1", "$5", "1E+05", "1000000001", "12 pcs"})
    void aTotalIsAWholeNumber(String cell) {
        assertThatThrownBy(() -> after().total(cell)).hasMessageContaining("is not a whole number");
    }

    @Test
    void aLoneSeparatorIsThousandsOnlyWhereTheOtherPricesShowIt() {
        assertThat(after("5.00").total("1,200")).isEqualTo(1200);
        assertThat(after("5,00").total("1.200")).isEqualTo(1200);
        assertThat(after("$5.00").price("1,200")).isEqualTo(120_000);

        for (Numbers unsure : List.of(after("5"), after("5.00", "5,00"), after("5,00"))) {
            assertThatThrownBy(() -> unsure.total("1,000")).hasMessageContaining("could mean 1000 or 1.");
        }
        assertThatThrownBy(() -> after("5.00").price("19.999")).hasMessageContaining("could mean 19999 or 19.999");
    }

    private static Numbers after(String... prices) {
        var numbers = new Numbers(Currency.getInstance("USD"));
        Arrays.stream(prices).forEach(numbers::learnFrom);
        return numbers;
    }
}
