package dev.stockade.system.faults.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.stripe.StripeState;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NoChargeWithoutUnitsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            # status,  refunded, acknowledged, owed, authorised, captured, returned, sold, violation
            PAID,      30, 30, 10, 0,   100, 20,  1,
            EXPIRED,   0,  0,  0,  0,   0,   0,   0,
            EXPIRED,   0,  0,  0,  0,   100, 100, 0, a charge lacks its units
            PAID,      0,  0,  0,  0,   0,   0,   1, the money differs
            PAID,      30, 30, 0,  0,   100, 60,  1, the money differs
            PAID,      0,  30, 0,  0,   100, 0,   1, an acknowledged refund is lost
            CANCELLED, 0,  0,  0,  100, 0,   0,   0, a payment is left open
            PAID,      0,  0,  0,  0,   100, 0,   0, the ledger differs
            """)
    void eachViolationIsFoundAlone(
            String status,
            long refunded,
            long acknowledged,
            long owed,
            long authorised,
            long captured,
            long returned,
            long sold,
            String violation) {
        var account = new NoChargeWithoutUnits.Account(
                "id",
                status,
                100,
                refunded,
                acknowledged,
                owed,
                1,
                new StripeState.Money(authorised, captured, returned, false));
        assertThat(NoChargeWithoutUnits.violations(List.of(account), sold, 0))
                .hasSize(violation == null ? 0 : 1)
                .allMatch(found -> found.startsWith(violation));
    }
}
