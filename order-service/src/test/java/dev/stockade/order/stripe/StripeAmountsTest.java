package dev.stockade.order.stripe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StripeAmountsTest {
    @ParameterizedTest
    @CsvSource({"USD,1999,1999", "JPY,500,500", "KWD,1990,1990", "ISK,500,50000", "UGX,500,50000", "MGA,50000,500"})
    void anAmountGoesInStripesUnitsAndComesBack(String currency, long ours, long theirs) {
        assertThat(StripeAmounts.toStripe(ours, currency)).isEqualTo(theirs);
        assertThat(StripeAmounts.fromStripe(theirs, currency.toLowerCase(Locale.ROOT)))
                .isEqualTo(ours);
    }

    @Test
    void noneIsRounded() {
        assertThatThrownBy(() -> StripeAmounts.toStripe(150, "MGA")).hasMessageContaining("whole amounts");
    }
}
