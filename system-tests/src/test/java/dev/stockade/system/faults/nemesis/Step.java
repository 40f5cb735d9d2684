package dev.stockade.system.faults.nemesis;

import java.util.List;

/**
 * A point between two steps of a service's work: where a thread that has entered the method {@code after} next enters
 * the method {@code before}. The first tells, for one, a batch that took stock from one that only refused.
 */
record Step(String service, String name, String after, String before) {

    private static final String INVENTORY = "dev.stockade.inventory.";
    private static final String CHECKOUT = INVENTORY + "checkout.";
    private static final String WRITE = CHECKOUT + "Ledger.insert";
    private static final String DEDUCT = INVENTORY + "counter.StockCounters.deduct";
    private static final String ORDER = "dev.stockade.order.";
    private static final String GATEWAY_BATCHES = "dev.stockade.gateway.routing.OrderBatches.";
    private static final String BATCHER = "dev.stockade.support.batch.Batcher.";
    private static final String BATCH = ORDER + "checkout.Checkout.reserve";
    private static final String CART_READ = "dev.stockade.contracts.CartContents.lines";
    private static final String CLEAR_CART = ORDER + "sync.HoldChanges.clearCart";
    private static final String CONFIRM = ORDER + "sync.HoldChanges.acknowledge";

    private static final String RECEIVE = ORDER + "payment.Payments.receive";

    private static final String STRIPE = ORDER + "stripe.StripeProvider.";
    private static final String PAYING = ORDER + "provider.PaymentSteps.";
    private static final String AT_PROVIDER = ORDER + "payment.ProviderPayments.";
    private static final String AMENDMENT = ORDER + "amendment.";

    static final Step HOLD_COMMITTED = inventory("lock released, not answered", WRITE, CHECKOUT + "Batch.outcomes");
    static final Step PAYMENT_COMMITTED = inventory(
            "hold confirmed, not answered",
            INVENTORY + "hold.HoldLifecycle.confirmed",
            INVENTORY + "hold.HoldEndpoints.logged");

    /** Each has a gateway's batch in flight. */
    static final List<Step> OF_A_BATCH = List.of(
            new Step("gateway", "batch served, no buyer told", GATEWAY_BATCHES + "post", BATCHER + "answer"),
            order(
                    "batch committed, not answered",
                    ORDER + "checkout.CheckoutEndpoint.placeAll",
                    ORDER + "batch.BatchedCalls.answerOf"));

    static final List<Step> OF_PAYMENT = List.of(
            order("payment stored, hold not confirmed", RECEIVE, ORDER + "lifecycle.PaymentProcessor.confirm"),
            order("hold confirmed, order not marked paid", RECEIVE, ORDER + "store.Orders.storeQuery"),
            order("order marked paid, payment not finished", RECEIVE, ORDER + "payment.Payments.finish"));

    static final List<Step> OF_RESERVING = List.of(
            inventory(
                    "counters read, lock not taken",
                    CHECKOUT + "Reserver.screen",
                    "dev.stockade.lock.LockAdvisor.invoke"),
            inventory("lock taken, Lua not run", CHECKOUT + "LockedDeduction.deductAndCommit", DEDUCT),
            inventory("Lua run, ledger not asked", DEDUCT, CHECKOUT + "Ledger.reserve"),
            inventory("judged, nothing written", CHECKOUT + "Ledger.reserve", WRITE),
            inventory("committed, counters not set", WRITE, INVENTORY + "counter.StockCounters.startPublishing"),
            inventory("counters sent, lock not released", WRITE, "dev.stockade.lock.LockHandle.close"),
            HOLD_COMMITTED);

    static final List<Step> OF_CHECKOUT = List.of(
            order("cart read, not queued", CART_READ, BATCHER + "enqueue"),
            order("batched, not reserved", BATCHER + "send", BATCH),
            order("reserved, order not stored", BATCH, ORDER + "store.Orders.storeQuery"),
            order("order stored, not answered", BATCH, CONFIRM),
            order("order stored, cart not cleared", CART_READ, CLEAR_CART),
            order("cart cleared, not confirmed", CLEAR_CART, CONFIRM));

    static final List<Step> OF_A_PROVIDER = List.of(
            order("page made, hold not lengthened", STRIPE + "openPage", PAYING + "command"),
            order("hold lengthened, page not stored", PAYING + "open", AT_PROVIDER + "opened"),
            order("authorised, hold not confirmed", PAYING + "settle", PAYING + "confirmProvisionally"),
            order("hold confirmed, not captured", PAYING + "settle", STRIPE + "capture"),
            order("captured, order not paid", STRIPE + "capture", PAYING + "finish"),
            order("order paid, capture not noted", PAYING + "finish", AT_PROVIDER + "captured"),
            order("authorisation cancelled, units not returned", STRIPE + "cancel", PAYING + "giveUp"),
            order("refund stored, hold not amended", AMENDMENT + "Amendments.add", AMENDMENT + "OrderAmender.finish"),
            order("hold amended, order not", AMENDMENT + "OrderAmender.finish", AMENDMENT + "Amendments.markMade"),
            order("refund sent, not noted", STRIPE + "refund", AT_PROVIDER + "rest"));

    private static Step inventory(String name, String after, String before) {
        return new Step("inventory-service", name, after, before);
    }

    private static Step order(String name, String after, String before) {
        return new Step("order-service", name, after, before);
    }
}
