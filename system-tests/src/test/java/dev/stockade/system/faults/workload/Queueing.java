package dev.stockade.system.faults.workload;

import dev.stockade.system.Buyer;
import dev.stockade.system.ShopClient;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Order;
import dev.stockade.system.faults.history.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.random.RandomGenerator;

/** A waiting room with more buyers than units, and an operator who edits it. Every unit comes back, so it never ends. */
public final class Queueing implements Workload {

    public static final int TURN_SECONDS = 4;

    private static final int UNITS = 6;
    private static final int MOST_IN_THE_ROOM = 10;
    private static final int ATTEMPTS = 20;
    private static final Duration POLL = Duration.ofMillis(700);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(3);

    private final ShopClient shop;
    private final Recorder recorder;
    private final String round = ShopClient.unique("queuer");
    private final String sku;
    private final String path;
    private final QueueEdits edits;
    private final Semaphore room = new Semaphore(MOST_IN_THE_ROOM);

    public Queueing(ShopClient shop, TestCatalog catalog, Recorder recorder) {
        this.shop = shop;
        this.recorder = recorder;
        sku = catalog.open(
                        Map.of(
                                "holdSeconds",
                                4,
                                "limitPerBuyer",
                                2,
                                "waitingRoom",
                                Map.of("turnSeconds", TURN_SECONDS)),
                        1,
                        UNITS)
                .get(0);
        path = "/api/waiting-room/" + catalog.saleOf(sku);
        edits = new QueueEdits(shop, recorder, catalog.saleOf(sku), sku);
    }

    @Override
    public List<Visit> visits() {
        return List.of(new Visit(8, this::enter), new Visit(1, edits::editAndUndo), new Visit(1, random -> audit()));
    }

    /** Each buyer polls until their place has run its course, so nothing is left to ask. */
    @Override
    public void finish(History soFar) {}

    private void enter(RandomGenerator random) {
        if (room.tryAcquire()) {
            try {
                Shopper.signIn(shop, recorder, round + "-" + Long.toHexString(random.nextLong()), ATTEMPTS)
                        .ifPresent(shopper -> queue(shopper, random));
            } finally {
                room.release();
            }
        }
    }

    private void queue(Shopper shopper, RandomGenerator random) {
        Buyer buyer = shopper.buyer();
        int quantity = random.nextInt(1, 3);
        boolean missesTheTurn = random.nextInt(6) == 0;
        Op<?> place = recorder.send(
                new Request.Join(buyer.id(), sku), ATTEMPTS, () -> buyer.http().post(path, Buyer.line(sku, quantity)));
        Instant givingUp = Instant.now().plus(LONGEST_WAIT);
        while ((place.unknown() || stateOf(place).matches("WAITING|ADMITTED|CLOSED|SOLD_OUT"))
                && Instant.now().isBefore(givingUp)) {
            if (stateOf(place).equals("ADMITTED") && !missesTheTurn) {
                var order = shopper.order(shopper.wish(
                        "turn", Map.of(sku, place.body().get("quantity").asInt()), null));
                if (!order.refused()) {
                    order.order().ifPresent(placed -> giveBack(shopper, placed, random));
                    return;
                }
            }
            Threads.sleep(POLL);
            place = recorder.send(
                    new Request.ReadPlace(buyer.id()), 1, () -> buyer.http().get(path));
        }
    }

    private static void giveBack(Shopper shopper, Order order, RandomGenerator random) {
        int choice = random.nextInt(6);
        if (choice == 0) {
            shopper.pay(order, "charge");
            shopper.refund(order, true);
        } else if (choice > 1) {
            shopper.cancel(order);
        }
    }

    /** Turns hold units with no order behind them, which an audit in the midst of them has to count. */
    private void audit() {
        recorder.send(
                new Request.Audit(sku),
                1,
                () -> shop.operator().once(Recorder.TIMEOUT).http().get("/api/admin/audit?sku=" + sku));
    }

    private static String stateOf(Op<?> place) {
        return place.body().path("state").asString("");
    }
}
