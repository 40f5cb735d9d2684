package dev.stockade.system.faults.workload;

import dev.stockade.system.Operator;
import dev.stockade.system.ShopClient;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Order;
import dev.stockade.system.faults.history.Request;
import dev.stockade.system.faults.history.Request.Buy;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Buyers and the operator who restocks for them. Scarce products are always about to sell out, which is where
 * overselling would show. Plentiful ones never do, so that a time with no order accepted is the shop's doing.
 */
public final class Shopping implements Workload {

    private static final int HOLD_SECONDS = 8;
    private static final int STUBBORN = 8;
    private static final int LAST_RETRIES = 400;
    private static final int LAST_RETRIERS = 16;

    private final ShopClient shop;
    private final Recorder recorder;
    private final String round = ShopClient.unique("buyer");
    private final List<String> plentiful;
    private final List<String> scarce;
    private final List<String> rationed;
    private final String fleeting;

    public Shopping(ShopClient shop, TestCatalog catalog, Recorder recorder) {
        this.shop = shop;
        this.recorder = recorder;
        plentiful = catalog.open(Map.of("holdSeconds", HOLD_SECONDS), 4, 100_000);
        scarce = catalog.open(Map.of("holdSeconds", HOLD_SECONDS), 4, 10);
        rationed = catalog.open(Map.of("holdSeconds", HOLD_SECONDS, "limitPerBuyer", 2), 3, 100_000);
        fleeting = catalog.open(Map.of("holdSeconds", 1), 1, 100_000).get(0);
    }

    @Override
    public List<Visit> visits() {
        return List.of(
                byNewBuyer(45, this::buy),
                byNewBuyer(20, this::checkOutACart),
                byNewBuyer(15, this::clickTwice),
                byNewBuyer(6, this::raceTheLimit),
                byNewBuyer(6, this::payAtTheLastMoment),
                new Visit(8, this::restock));
    }

    /** One buyer in five never retries, which leaves it to the shop to finish what a fault interrupted. */
    private Visit byNewBuyer(int weight, BiConsumer<Shopper, RandomGenerator> steps) {
        return new Visit(weight, random -> {
            String id = round + "-" + Long.toHexString(random.nextLong());
            Shopper.signIn(shop, recorder, id, random.nextInt(5) == 0 ? 1 : STUBBORN)
                    .ifPresent(shopper -> steps.accept(shopper, random));
        });
    }

    private void buy(Shopper shopper, RandomGenerator random) {
        carryOn(shopper, List.of(shopper.order(shopper.wish("first", lines(random), null))), random);
    }

    private void clickTwice(Shopper shopper, RandomGenerator random) {
        Buy wish = shopper.wish("first", lines(random), null);
        carryOn(shopper, orderTogether(shopper, Stream.of(wish, wish)), random);
    }

    private void checkOutACart(Shopper shopper, RandomGenerator random) {
        Op<?> cart = null;
        for (var line : lines(random).entrySet()) {
            cart = shopper.addToCart(line.getKey(), line.getValue());
            if (!cart.succeeded()) {
                return;
            }
        }
        var seen = new HashMap<String, Integer>();
        cart.body()
                .get("lines")
                .forEach(line -> seen.put(
                        line.get("sku").asString(), line.get("quantity").asInt()));
        String version = cart.body().get("version").asString();
        var keys = random.nextInt(4) == 0 ? Stream.of("first tab", "second tab") : Stream.of("first tab");
        carryOn(shopper, orderTogether(shopper, keys.map(key -> shopper.wish(key, seen, version))), random);
    }

    private void raceTheLimit(Shopper shopper, RandomGenerator random) {
        var wishes = rationed.stream().map(sku -> shopper.wish(sku, Map.of(sku, 1), null));
        carryOn(shopper, orderTogether(shopper, wishes), random);
    }

    private void payAtTheLastMoment(Shopper shopper, RandomGenerator random) {
        shopper.order(shopper.wish("first", Map.of(fleeting, 1), null)).order().ifPresent(order -> {
            Threads.sleep(Duration.between(Instant.now(), order.expiresAt()).plusMillis(random.nextInt(-60, 20)));
            shopper.pay(order, "charge");
            shopper.lookUp(order);
        });
    }

    private void restock(RandomGenerator random) {
        Operator operator = shop.operator().once(Recorder.TIMEOUT);
        String sku = any(scarce, random);
        var delivery = new Request.Restock(sku, Long.toHexString(random.nextLong()), random.nextInt(1, 5));
        for (int times = random.nextInt(1, 3); times > 0; times--) {
            recorder.send(delivery, STUBBORN, () -> operator.adjust(sku, delivery.units(), delivery.key()));
        }
        recorder.send(new Request.ReadStock(sku), 1, () -> operator.http().get("/api/admin/products/" + sku));
    }

    /** What a winner does next. One in five walks away, and leaves the hold to lapse. */
    private static void carryOn(Shopper shopper, List<Op<Buy>> answers, RandomGenerator random) {
        Optional<Op<Buy>> won = answers.stream().filter(Op::succeeded).findFirst();
        if (won.isEmpty()) {
            return;
        }
        Order order = won.get().order().orElseThrow();
        switch (random.nextInt(10)) {
            case 0, 1, 2 -> shopper.pay(order, "charge");
            case 3, 4 -> shopper.cancel(order);
            case 5 ->
                Threads.<Op<?>>together(Stream.of(() -> shopper.pay(order, "charge"), () -> shopper.cancel(order)));
            case 6 ->
                Threads.<Op<?>>together(Stream.of(() -> shopper.pay(order, "one"), () -> shopper.pay(order, "two")));
            case 7 -> {
                shopper.pay(order, "charge");
                boolean restock = random.nextBoolean();
                for (int times = random.nextInt(1, 3); times > 0; times--) {
                    shopper.refund(order, restock);
                }
            }
            default -> {}
        }
        if (random.nextInt(4) == 0) {
            shopper.order(won.get().request());
        }
        if (random.nextInt(3) > 0) {
            shopper.lookUp(order);
        }
    }

    /** Winners come back once everything has sold out, first those who were in a fault, and carts are looked at. */
    @Override
    public void finish(History soFar) {
        Set<Buy> inDoubt =
                soFar.of(Buy.class).filter(Op::unknown).map(Op::request).collect(Collectors.toSet());
        Set<Buy> winners = soFar.acknowledgements().stream().map(Op::request).collect(Collectors.toSet());
        List<Buy> returning = soFar.of(Buy.class)
                .map(Op::request)
                .distinct()
                .filter(wish -> winners.contains(wish) || (inDoubt.contains(wish) && wish.cartVersion() != null))
                .sorted(Comparator.comparing((Buy wish) -> !inDoubt.contains(wish))
                        .thenComparing(Buy::buyerId))
                .limit(LAST_RETRIES)
                .toList();
        Threads.together(IntStream.range(0, LAST_RETRIERS).mapToObj(first -> () -> {
            for (int i = first; i < returning.size(); i += LAST_RETRIERS) {
                Buy wish = returning.get(i);
                var shopper = Shopper.signIn(shop, recorder, wish.buyerId(), 3).orElseThrow();
                if (wish.cartVersion() != null) {
                    shopper.readCart();
                }
                if (winners.contains(wish)) {
                    shopper.order(wish);
                }
            }
            return first;
        }));
    }

    private static List<Op<Buy>> orderTogether(Shopper shopper, Stream<Buy> wishes) {
        return Threads.together(wishes.map(wish -> () -> shopper.order(wish)));
    }

    /** One to three products, whose keys fall into different slots on Redis Cluster. */
    private Map<String, Integer> lines(RandomGenerator random) {
        var lines = new TreeMap<String, Integer>();
        for (int left = random.nextInt(1, 4); left > 0; left--) {
            lines.put(any(random.nextInt(4) == 0 ? scarce : plentiful, random), random.nextInt(1, 4));
        }
        return lines;
    }

    private static String any(List<String> skus, RandomGenerator random) {
        return skus.get(random.nextInt(skus.size()));
    }
}
