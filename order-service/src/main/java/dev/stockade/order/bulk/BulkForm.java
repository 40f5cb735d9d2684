package dev.stockade.order.bulk;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.support.Digests;
import dev.stockade.support.Inputs;
import java.util.List;

/** What to do to many buyers of one sale. {@code remove} takes them out of its queue, and {@code refund} also cancels what is unpaid. */
record BulkForm(String sale, List<String> buyerIds, Boolean block, Boolean remove, Boolean refund, String reason) {

    private static final int MAX_BUYERS = 5_000;

    BulkForm {
        sale = Inputs.keyOf(Inputs.id("sale", sale));
        buyerIds = Inputs.required("buyerIds", buyerIds).stream()
                .map(Inputs::buyerId)
                .distinct()
                .toList();
        Inputs.within("The number of buyerIds", buyerIds.size(), 1, MAX_BUYERS);
        block = requireNonNullElse(block, false);
        remove = requireNonNullElse(remove, false);
        refund = requireNonNullElse(refund, false);
        if (!block && !remove && !refund) {
            throw Inputs.invalid("At least one of block, remove and refund must be true.");
        }
        Inputs.text("reason", reason, Inputs.MAX_NAME_LENGTH);
    }

    String fingerprint() {
        return Digests.hex(sale, block + " " + remove + " " + refund, reason, String.join("\n", buyerIds));
    }
}
