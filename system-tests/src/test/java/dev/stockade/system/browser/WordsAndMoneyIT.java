package dev.stockade.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsAndMoneyIT extends BrowserTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"JPY|0|¥1,999", "KWD|3|KWD 1.999", "IQD|3|IQD 1.999", "EUR|2|€19.99"})
    void pricesHaveTheCurrencysOwnDecimals(String currency, int decimals, String shown) {
        Tab guest = newBrowser();
        guest.page().route("**/api/shop", route -> {
            String settings =
                    route.fetch().text().replace("USD", currency).replace("Decimals\":2", "Decimals\":" + decimals);
            route.fulfill(new Route.FulfillOptions().setBody(settings));
        });

        guest.go("/#/products/" + operator.newProduct(1)).sees("Total " + shown);
    }

    @Test
    void aTypedPriceIsReadExactlyOrNotAtAll() {
        // What is typed | the currency's decimals | minor units
        List<String> readings = """
                19.99|2|1999
                19,9|2|1990
                1.15|2|115
                0.07|2|7
                20|2|2000
                １９．９９|2|1999
                1,299.50|2|129950
                1.299,50|2|129950
                1500|0|1500
                1.250|3|1250
                1,000|2|undefined
                1.000|2|undefined
                1,000|3|undefined
                1.000|0|undefined
                19.999|2|undefined
                1,29.50|2|undefined
                1e3|2|undefined
                10²|2|undefined
                -5|2|undefined
                $5|2|undefined
                """.lines().toList();

        Object read = newBrowser().go("/admin").page().evaluate("""
                async (readings) => {
                  const { parseMoney } = await import('/lib/money.js');
                  return readings
                    .map((reading) => reading.split('|'))
                    .map(([typed, decimals]) => `${typed}|${decimals}|${parseMoney(typed, Number(decimals))}`);
                }""", readings);

        assertThat(read).isEqualTo(readings);
    }

    /** The type check holds the Chinese sentences to the same list. */
    @Test
    void everyRefusalOfTheApiHasASentence() throws IOException {
        String source = Files.readString(
                RunningShop.ROOT.resolve("libs/service-support/src/main/java/dev/stockade/support/ErrorCode.java"));
        List<String> codes = Pattern.compile("([A-Z_]+)\\(\\d{3}\\)")
                .matcher(source)
                .results()
                .map(code -> code.group(1))
                .toList();

        Object worded = newBrowser()
                .go("/admin")
                .page()
                .evaluate("async () => Object.keys((await import('/lib/text/en.js')).en.refusals)");

        assertThat(codes).contains("SOLD_OUT");
        assertThat(worded).asInstanceOf(InstanceOfAssertFactories.LIST).containsAll(codes);
    }
}
