package dev.stockade.contracts;

import dev.stockade.support.Inputs;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A change to the units of a confirmed hold, made whole or not at all. The first outcome under an {@code id} is final.
 *
 * @param closes whether the hold ends with this. Units that {@code returns} does not name are then written off.
 */
public record HoldAmendment(
        UUID holdId,
        UUID id,
        List<Return> returns,
        @Nullable Exchange exchange,
        boolean closes,
        String by) {
    public record Return(String sku, Integer quantity, Boolean restock) {
        public Return {
            Inputs.id("sku", sku);
            Inputs.within("quantity", quantity, 1, Inputs.MAX_QUANTITY);
            Inputs.required("restock", restock);
        }
    }

    /** {@code restock} is about the units of {@code from}. */
    public record Exchange(String from, String to, Integer quantity, Boolean restock) {
        public Exchange {
            if (Inputs.id("from", from).equalsIgnoreCase(Inputs.id("to", to))) {
                throw Inputs.invalid("from and to must be different products.");
            }
            Inputs.within("quantity", quantity, 1, Inputs.MAX_QUANTITY);
            Inputs.required("restock", restock);
        }
    }
}
