package dev.stockade.system.faults.check;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.FinalState.Listing;
import dev.stockade.system.faults.history.FinalState.Movement;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Injection;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Order;
import dev.stockade.system.faults.history.Order.Status;
import dev.stockade.system.faults.history.Request;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A made-up round over one product, for testing the checks. It starts correct, and a test then spoils it. */
final class HistoryBuilder {

    static final String SKU = "shoe";
    static final long HOLD = 1_000;
    static final long END = 100_000;

    final List<Op<?>> ops = new ArrayList<>();
    final List<Injection> injections = new ArrayList<>();
    final Map<String, Order> orders = new HashMap<>();
    final List<Movement> movements = new ArrayList<>();
    final List<String> findings = new ArrayList<>();
    Integer limitPerBuyer;
    long total = 3;
    long held;
    long sold = 1;
    long buyable = 2;

    /** Two units and a restock of one. From 5,000 on Ann has paid for one, and two are available. */
    HistoryBuilder() {
        injections.add(new Injection("Redis killed", Injection.Reach.REDIS, 0, 500));
        answered(100, buy("ann"), place("ann", 100));
        answered(110, buy("bob"), place("bob", 110));
        refused(120, buy("cat"), "SOLD_OUT");
        answered(130, buy("ann"), orders.get("ann"));
        answered(200, new Request.Pay("ann", "ref"), end("ann", Status.PAID));
        answered(210, new Request.Cancel("bob"), end("bob", Status.CANCELLED));
        answered(300, checkOut("dan", "key"), place("dan", 300));
        answered(310, new Request.Pay("dan", "ref"), end("dan", Status.PAID));
        answered(320, new Request.Refund("dan", true), end("dan", Status.REFUNDED));
        answered(400, new Request.Restock(SKU, "delivery", 1), Map.of());
        lapsingOrder("eve", 500);
    }

    static Request.Buy buy(String buyer) {
        return new Request.Buy(buyer, "key", Map.of(SKU, 1), null);
    }

    static Request.Buy checkOut(String buyer, String key) {
        return new Request.Buy(buyer, key, Map.of(SKU, 1), "version");
    }

    /** An order for one unit, whose id is its buyer's. */
    Order place(String buyer, long at) {
        return place(buyer, buyer, at);
    }

    Order place(String id, String buyer, long at) {
        var lines = List.of(new Order.Line(SKU, 1));
        var created = Instant.ofEpochMilli(at);
        movements.add(new Movement("HELD", 1, id));
        orders.put(
                id, new Order(id, buyer, Status.PENDING_PAYMENT, lines, 10, created, created.plusMillis(HOLD), null));
        return orders.get(id);
    }

    void lapsingOrder(String buyer, long at) {
        answered(at, buy(buyer), place(buyer, at));
        end(buyer, Status.EXPIRED);
    }

    Order end(String id, Status status) {
        orders.put(id, as(id, status));
        return orders.get(id);
    }

    Order as(String id, Status status) {
        Order order = orders.get(id);
        return new Order(
                id,
                order.buyerId(),
                status,
                order.lines(),
                order.total(),
                order.createdAt(),
                order.expiresAt(),
                status.wasPaid() ? "ref" : null);
    }

    void answered(long at, Request request, Object body) {
        heard(at, request, 200, body);
    }

    void refused(long at, Request request, String code) {
        heard(at, request, 409, Map.of("code", code));
    }

    void timedOut(long at, Request request) {
        heard(at, request, 0, Map.of());
    }

    void heard(long at, Request request, int status, Object body) {
        ops.add(new Op<>(request, at, at + 5, status, JsonMapper.shared().valueToTree(body)));
    }

    History history() {
        return new History(ops, injections);
    }

    List<Violation> violations(List<Check> checks) {
        var product = new FinalState.Product(new Listing(SKU, "drop", limitPerBuyer, 2), total, held, sold, movements);
        return Check.violations(
                checks, history(), new FinalState(END, List.of(product), orders, findings, Map.of(SKU, buyable)));
    }
}
