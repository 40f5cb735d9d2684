package dev.stockade.system.faults.check;

import dev.stockade.system.stripe.StripeState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The fifth promise, and the books: judged from what Stripe holds and what the orders say, once both have come to rest. */
public final class NoChargeWithoutUnits {
    /**
     * One order, as the shop and Stripe each see it.
     *
     * @param acknowledged what the shop said that it had refunded
     * @param owed refunds that Stripe would not make, which the shop lists as owed back
     */
    public record Account(
            String id,
            String status,
            long total,
            long refunded,
            long acknowledged,
            long owed,
            int units,
            StripeState.Money money) {}

    private NoChargeWithoutUnits() {}

    /** {@code sold} and {@code held} are the ledger's figures for all the products ordered. */
    public static List<String> violations(List<Account> accounts, long sold, long held) {
        var found = new ArrayList<String>();
        for (Account account : accounts) {
            StripeState.Money money = account.money();
            boolean wasPaid = account.status().matches("PAID|REFUNDED");
            Map.of(
                            "a charge lacks its units",
                            money.captured() > 0 && !wasPaid,
                            "the money differs from the order's record",
                            wasPaid
                                    && (money.captured() != account.total()
                                            || money.refunded() + account.owed() != account.refunded()),
                            "an acknowledged refund is lost",
                            account.refunded() < account.acknowledged(),
                            "a payment is left open",
                            money.authorised() > 0 || account.status().equals("PENDING_PAYMENT"))
                    .forEach((violation, holds) -> {
                        if (holds) {
                            found.add(violation + ": " + account);
                        }
                    });
        }
        long paidFor = accounts.stream()
                .filter(account -> account.status().equals("PAID"))
                .mapToLong(Account::units)
                .sum();
        if (sold != paidFor || held != 0) {
            found.add("the ledger differs from the orders: %d sold and %d held, for %d paid"
                    .formatted(sold, held, paidFor));
        }
        return found;
    }
}
