package dev.stockade.system;

import dev.stockade.system.stripe.StripeStandIn;

/** A shop outside sandbox mode that has only a mail server and Stripe's stand-in. Tests share it, and it stops at exit. */
public record ReadyShop(RunningShop shop, Postbox postbox, StripeStandIn stripe) {
    private static ReadyShop shared;

    public static synchronized ReadyShop shared() {
        if (shared == null) {
            shared = start();
        }
        return shared;
    }

    public static ReadyShop start() {
        var postbox = new Postbox();
        var stripe = new StripeStandIn();
        return new ReadyShop(
                stripe.start(postbox.serve(RunningShop.builder().environment("STOCKADE_SANDBOX", "false"))),
                postbox,
                stripe);
    }
}
