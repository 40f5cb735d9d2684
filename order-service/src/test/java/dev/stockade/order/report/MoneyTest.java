package dev.stockade.order.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.Hold;
import dev.stockade.order.store.Charges;
import dev.stockade.support.Inputs;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Minor units are whole numbers whatever a currency's decimals, so each is checked against sums written as people write them. */
class MoneyTest {
    record Bill(int decimals, List<Hold.Line> lines, int fee, String percent, boolean included) {
        long subtotal() {
            return lines.stream()
                    .mapToLong(line -> (long) line.price() * line.quantity())
                    .sum();
        }

        Charges charges() {
            return Charges.of(subtotal(), fee, percent, included);
        }

        BigDecimal written(long minorUnits) {
            return BigDecimal.valueOf(minorUnits, decimals);
        }
    }

    @Provide
    Arbitrary<Bill> bills() {
        var prices = Arbitraries.oneOf(
                Arbitraries.integers().between(0, 300), Arbitraries.integers().between(0, Inputs.MAX_PRICE));
        var lines = Combinators.combine(
                        prices,
                        Arbitraries.integers().between(1, Inputs.MAX_QUANTITY),
                        Arbitraries.integers().between(0, 2))
                .as((price, quantity, returned) -> new Hold.Line(
                                "cap", "Cap", null, price, quantity, "drop", true, null)
                        .withUnits(quantity, Math.max(0, quantity - returned)));
        var percents = Arbitraries.oneOf(
                Arbitraries.of("0", "5", "10", "50", "100"),
                Arbitraries.integers()
                        .between(0, 999_999)
                        .map(n -> BigDecimal.valueOf(n, 4).toPlainString()));
        return Combinators.combine(
                        Arbitraries.of("JPY", "USD", "KWD")
                                .map(code -> Currency.getInstance(code).getDefaultFractionDigits()),
                        lines.list().ofMinSize(1).ofMaxSize(5),
                        prices,
                        percents,
                        Arbitraries.of(true, false))
                .as(Bill::new);
    }

    @Property(seed = "1")
    void taxIsRoundedHalfUpOnceAndTheTotalIsItsParts(@ForAll("bills") Bill bill) {
        BigDecimal gross = bill.written(bill.subtotal() + bill.fee());
        BigDecimal rate = new BigDecimal(bill.percent()).movePointLeft(2);
        BigDecimal exact = bill.included()
                ? gross.subtract(gross.divide(BigDecimal.ONE.add(rate), 30, RoundingMode.HALF_EVEN))
                : gross.multiply(rate);
        BigDecimal tax = exact.setScale(bill.decimals(), RoundingMode.HALF_UP);
        assertThat(bill.written(bill.charges().tax())).isEqualByComparingTo(tax);
        assertThat(bill.written(bill.charges().total())).isEqualByComparingTo(bill.included() ? gross : gross.add(tax));
    }

    @Property(seed = "1")
    void partRefundsReturnAllTheTaxAndAllTheRevenueAndNoMore(@ForAll("bills") Bill bill, @ForAll Random random) {
        Charges charges = bill.charges();
        long refunded = 0;
        long earned = bill.subtotal();
        for (int left = 6; left > 0; left--) {
            long amount =
                    left == 1 ? charges.total() - refunded : random.nextLong(charges.total() - refunded + 1) / left;
            long tax = charges.taxIn(refunded + amount) - charges.taxIn(refunded);
            refunded += amount;
            var earnings = Earning.of(bill.lines(), charges, refunded).stream()
                    .map(Earning::amount)
                    .toList();
            assertThat(tax).isBetween(0L, amount);
            earned = Math.max(0, earned - amount + (bill.included() ? 0 : tax));
            assertThat(earnings).allMatch(share -> share >= 0);
            assertThat(earnings.stream().mapToLong(Long::longValue).sum()).isEqualTo(earned);
        }
        assertThat(List.of(refunded, charges.taxIn(refunded), earned))
                .containsExactly(charges.total(), charges.tax(), 0L);
    }
}
