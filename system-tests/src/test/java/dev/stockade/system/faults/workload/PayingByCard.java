package dev.stockade.system.faults.workload;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.ShopClient;
import dev.stockade.system.faults.check.NoChargeWithoutUnits;
import dev.stockade.system.stripe.StripeStandIn;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;

/** Buyers who pay at Stripe's stand-in, in time or not, and staff who then refund and exchange, here and in its dashboard. */
public final class PayingByCard implements AutoCloseable {
    private enum Visit {
        PART_REFUNDS,
        PAYS_AT_THE_END,
        CANCELS_AND_PAYS,
        IS_DECLINED,
        FULL_REFUND,
        WALKS_AWAY,
        DASHBOARD,
        EXCHANGE_AND_DISPUTE
    }

    /** Few, since each visit makes several of the 20 calls a second that the shop allows itself. */
    private static final Duration BETWEEN_VISITS = Duration.ofMillis(500);

    private final ShopClient client;
    private final Operator operator;
    private final StripeStandIn stripe;
    private final String listing;
    private final Map<String, Long> acknowledgedRefunds = new ConcurrentHashMap<>();
    private final List<CompletableFuture<Void>> visits = new ArrayList<>();
    private final CompletableFuture<Void> arrivals;
    private volatile boolean open = true;

    public PayingByCard(ShopClient client, StripeStandIn stripe) {
        this.client = client;
        this.operator = client.operator();
        this.stripe = stripe;
        operator.shipToTheUsualPlaces();
        listing = operator.newListing(operator.newSale(Map.of("ships", true, "holdSeconds", 6)), 100_000, "9", "10");
        arrivals = CompletableFuture.runAsync(
                () -> {
                    for (int n = 0; open; n++) {
                        Visit visit = Visit.values()[n % Visit.values().length];
                        visits.add(CompletableFuture.runAsync(() -> make(visit), Threads.POOL));
                        Threads.sleep(BETWEEN_VISITS);
                    }
                },
                Threads.POOL);
    }

    private void make(Visit visit) {
        Buyer buyer = client.newBuyer();
        String id = buyer.buy(listing + "-9", 2).expect(201).get("id").asString();
        buyer.address(id, Buyer.addressIn("US-CA", "Ann", "ann@example.com"));
        Answer session = buyer.http().post("/api/orders/" + id + "/payment-session");
        if (session.status() != 201 || visit == Visit.WALKS_AWAY) {
            return;
        }
        switch (visit) {
            case PAYS_AT_THE_END ->
                Threads.sleep(Duration.between(
                        Instant.now(),
                        Instant.parse(operator.order(id).get("expiresAt").asString())));
            case CANCELS_AND_PAYS -> buyer.cancel(id);
            case IS_DECLINED -> stripe.state.declineCaptureOf(id);
            default -> {}
        }
        if (stripe.pay(session.json().get("url").asString()) && becomesPaid(id)) {
            afterwards(visit, id);
        }
    }

    private boolean becomesPaid(String id) {
        return Awaitility.await()
                .atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> operator.order(id).get("status").asString(), status -> !status.equals("PENDING_PAYMENT"))
                .equals("PAID");
    }

    private void afterwards(Visit visit, String id) {
        switch (visit) {
            case PART_REFUNDS -> {
                note(
                        id,
                        operator.refundPart(
                                id,
                                2144,
                                List.of(Map.of("sku", listing + "-9", "quantity", 1, "restock", true)),
                                "first"));
                note(id, operator.refundPart(id, 101, List.of(), "second"));
            }
            case FULL_REFUND -> note(id, operator.refund(id, true));
            case DASHBOARD -> {
                stripe.state.refundInDashboard(id, 700);
                note(id, operator.refundPart(id, 700, List.of(), "beside"));
            }
            case EXCHANGE_AND_DISPUTE -> {
                operator.exchange(id, listing + "-9", listing + "-10", "exchange");
                stripe.state.dispute(id);
                note(id, operator.refundPart(id, 55, List.of(), "disputed"));
            }
            default -> {}
        }
    }

    private void note(String id, Answer refund) {
        if (refund.status() == 200) {
            acknowledgedRefunds.merge(id, refund.json().get("refunded").asLong(), Math::max);
        }
    }

    public List<NoChargeWithoutUnits.Account> accounts() {
        var owed = operator.all("/api/admin/refused-payments").stream()
                .collect(Collectors.groupingBy(
                        each -> each.get("orderId").asString(),
                        Collectors.summingLong(each -> each.get("amount").asLong())));
        return operator.ordersOf(listing + "-9").stream()
                .map(order -> {
                    String id = order.get("id").asString();
                    return new NoChargeWithoutUnits.Account(
                            id,
                            order.get("status").asString(),
                            order.get("total").asLong(),
                            order.get("refunded").asLong(),
                            acknowledgedRefunds.getOrDefault(id, 0L),
                            owed.getOrDefault(id, 0L),
                            order.get("lines")
                                    .valueStream()
                                    .mapToInt(line -> line.get("quantity").asInt()
                                            - line.path("returned").asInt(0))
                                    .sum(),
                            stripe.state.moneyOf(id));
                })
                .toList();
    }

    public List<String> violations() {
        var stock = List.of(operator.stock(listing + "-9"), operator.stock(listing + "-10"));
        return NoChargeWithoutUnits.violations(
                accounts(),
                stock.stream().mapToLong(Operator.Stock::sold).sum(),
                stock.stream().mapToLong(Operator.Stock::held).sum());
    }

    /** Lets no more buyers in, and waits for those who have come. */
    @Override
    public void close() {
        open = false;
        arrivals.join();
        visits.forEach(CompletableFuture::join);
    }
}
