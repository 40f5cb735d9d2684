package dev.stockade.system.faults.workload;

import dev.stockade.system.Buyer;
import dev.stockade.system.ShopClient;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.random.RandomGenerator;

/** A waiting room with more buyers than units. Every unit comes back, so the line never ends. */
public final class Queueing implements Workload {

    private static final int UNITS = 4;
    private static final int MOST_IN_THE_ROOM = 10;
    private static final int ATTEMPTS = 20;
    private static final Duration POLL = Duration.ofMillis(700);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(3);

    private final ShopClient shop;
    private final Recorder recorder;
    private final String round = ShopClient.unique("queuer");
    private final String sku;
    private final String path;
    private final Semaphore room = new Semaphore(MOST_IN_THE_ROOM);

    public Queueing(ShopClient shop, Stockroom stockroom, Recorder recorder) {
        this.shop = shop;
        this.recorder = recorder;
        sku = stockroom
                .open(Map.of("holdSeconds", 4, "waitingRoom", Map.of("turnSeconds", 4)), 1, UNITS)
                .get(0);
        path = "/api/waiting-room/" + stockroom.saleOf(sku);
    }

    @Override
    public List<Visit> visits() {
        return List.of(new Visit(8, this::enter), new Visit(1, random -> audit()));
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
        Op<?> place = recorder.send(
                new Request.Join(buyer.id(), sku), ATTEMPTS, () -> buyer.http().post(path, Buyer.line(sku, 1)));
        Instant givingUp = Instant.now().plus(LONGEST_WAIT);
        while ((place.unknown() || stateOf(place).equals("WAITING"))
                && Instant.now().isBefore(givingUp)) {
            Threads.sleep(POLL);
            place = recorder.send(
                    new Request.ReadPlace(buyer.id()), 1, () -> buyer.http().get(path));
        }
        boolean missesTheTurn = random.nextInt(6) == 0;
        if (stateOf(place).equals("ADMITTED") && !missesTheTurn) {
            shopper.order(shopper.wish("turn", Map.of(sku, 1), null)).order().ifPresent(order -> {
                int choice = random.nextInt(6);
                if (choice == 0) {
                    shopper.pay(order, "charge");
                    shopper.refund(order, true);
                } else if (choice > 1) {
                    shopper.cancel(order);
                }
            });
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
