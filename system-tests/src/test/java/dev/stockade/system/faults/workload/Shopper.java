package dev.stockade.system.faults.workload;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.ShopClient;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Order;
import dev.stockade.system.faults.history.Request;
import java.util.Map;
import java.util.Optional;

/** One buyer's requests, and those that the shop's back office makes about their orders, all recorded. */
record Shopper(Buyer buyer, Operator office, Recorder recorder, int attempts) {

    /** Empty when the gateway is away. {@code attempts} is how often this buyer tries before giving up. */
    static Optional<Shopper> signIn(ShopClient shop, Recorder recorder, String buyerId, int attempts) {
        Operator office = shop.operator().once(Recorder.TIMEOUT);
        Answer answer = office.http().post("/api/admin/buyer-tokens", Map.of("buyerId", buyerId));
        if (answer.status() != 201) {
            return Optional.empty();
        }
        String token = answer.json().get("token").asString();
        Buyer buyer = new Buyer(buyerId, token, shop.visitor().withToken(token)).once(Recorder.TIMEOUT);
        return Optional.of(new Shopper(buyer, office, recorder, attempts));
    }

    Request.Buy wish(String key, Map<String, Integer> lines, String cartVersion) {
        return new Request.Buy(buyer.id(), key, lines, cartVersion);
    }

    Op<Request.Buy> order(Request.Buy wish) {
        Object body = wish.cartVersion() != null
                ? Map.of("cartVersion", wish.cartVersion())
                : Map.of(
                        "lines",
                        wish.lines().entrySet().stream()
                                .map(line -> Buyer.line(line.getKey(), line.getValue()))
                                .toList());
        return recorder.send(wish, attempts, () -> buyer.order(body, wish.key()));
    }

    Op<?> addToCart(String sku, int quantity) {
        return recorder.send(
                new Request.AddToCart(buyer.id(), sku, quantity),
                attempts,
                () -> buyer.http().withKey("add-" + sku).post("/api/cart/lines", Buyer.line(sku, quantity)));
    }

    Op<?> readCart() {
        return recorder.send(new Request.ReadCart(buyer.id()), attempts, buyer::cart);
    }

    Op<?> pay(Order order, String charge) {
        String reference = charge + "-" + order.id();
        return recorder.send(
                new Request.Pay(order.id(), reference),
                attempts,
                () -> office.reportPayment(order.id(), reference, order.total()));
    }

    Op<?> cancel(Order order) {
        return recorder.send(new Request.Cancel(order.id()), attempts, () -> buyer.cancel(order.id()));
    }

    Op<?> refund(Order order, boolean restock) {
        return recorder.send(
                new Request.Refund(order.id(), restock), attempts, () -> office.refund(order.id(), restock));
    }

    Op<?> lookUp(Order order) {
        return recorder.send(new Request.ReadOrder(order.id()), 1, () -> buyer.lookUp(order.id()));
    }
}
