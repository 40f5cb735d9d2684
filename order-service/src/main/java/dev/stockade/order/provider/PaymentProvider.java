package dev.stockade.order.provider;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that orders need of a provider that authorises first and captures later. Amounts are in the currency's minor units.
 * Any call may throw {@link ProviderException}, and none is made inside a transaction.
 */
public interface PaymentProvider {
    /** A page on which the buyer pays. */
    record Page(String id, String url) {}

    record Bill(
            UUID orderId,
            String description,
            long amount,
            String currency,
            @Nullable String email,
            String returnUrl,
            Instant payBy) {}

    enum Stage {
        /** The buyer can still pay, or is doing so. */
        OPEN,
        AUTHORISED,
        CAPTURED,
        /** No money was taken, and none can be any more. */
        ENDED
    }

    /** {@code reference} names the money, from its authorisation on. {@code card} is the same whenever one card pays. */
    record Standing(
            Stage stage,
            @Nullable String reference,
            long amount,
            @Nullable String card) {}

    /** {@code ours} tells one that was asked for through {@link #refund}. One that has not {@code failed} may still be on its way. */
    record Refund(String id, long amount, boolean ours, boolean failed) {}

    record Charge(long captured, boolean disputed, List<Refund> refunds) {}

    /** That something has happened to a page or a reference. What it was is always read afresh. */
    record News(String subject, Instant at) {}

    /** Stands as the actor of its orders' events. */
    String name();

    /** Need not be safe to repeat: nobody is shown a page whose answer was lost. */
    Page openPage(Bill bill);

    /** Declined unless the page is still open. */
    void closePage(String pageId);

    Standing read(String pageId);

    void capture(String reference);

    /** Lets an authorisation go. */
    void cancel(String reference);

    Charge readCharge(String reference);

    /** Makes at most one refund under one {@code key}. */
    void refund(String reference, long amount, String currency, String key);

    /** What its webhooks have told or will tell, in case they never do. */
    void newsSince(Instant time, Consumer<News> reader);

    /** Tries the key, and returns what is worth knowing about the set-up. */
    List<String> check();
}
