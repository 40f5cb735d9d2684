package dev.stockade.system.faults.workload;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.ShopClient;
import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.FinalState.Listing;
import dev.stockade.system.faults.history.FinalState.Movement;
import dev.stockade.system.faults.history.FinalState.Product;
import dev.stockade.system.faults.history.Order;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Puts a round's products on sale, and at its end reads what became of them, through the API alone. */
public final class TestCatalog {

    private static final Duration TIME_TO_SETTLE = Duration.ofSeconds(60);
    private static final int MAX_UNITS_A_LINE = 10_000;
    private static final String OPEN_TO_ALL_WITH_LONG_HOLDS =
            "{\"limitPerBuyer\": null, \"holdSeconds\": 3600, \"waitingRoom\": null}";

    private final ShopClient shop;
    private final Operator operator;
    private final List<Listing> listings = new ArrayList<>();

    public TestCatalog(ShopClient shop) {
        this.shop = shop;
        this.operator = shop.operator();
    }

    /** Opens a sale with {@code products} products of {@code total} units each, and gives their SKUs. */
    public List<String> open(Map<String, ?> rules, int products, int total) {
        String sale = operator.newSale(rules);
        var skus = Stream.generate(() -> operator.newProduct(sale, total))
                .limit(products)
                .toList();
        skus.forEach(sku -> listings.add(new Listing(sku, sale, (Integer) rules.get("limitPerBuyer"), total)));
        return skus;
    }

    String saleOf(String sku) {
        return listings.stream()
                .filter(listing -> listing.sku().equals(sku))
                .findAny()
                .orElseThrow()
                .sale();
    }

    /** Call it when the traffic has ended. It buys up whatever is left. */
    public FinalState finalState() {
        awaitLapsedHolds();
        long takenAt = System.currentTimeMillis();
        var products = listings.stream().map(this::read).toList();
        var orders = new HashMap<String, Order>();
        var findings = new ArrayList<String>();
        for (Product product : products) {
            operator.ordersOf(product.sku()).stream().map(Order::of).forEach(order -> orders.put(order.id(), order));
            operator.auditFindings(product.sku()).forEach(finding -> findings.add(finding.toString()));
        }
        var buyable = new HashMap<String, Long>();
        products.forEach(product -> buyable.put(product.sku(), buyUp(product)));
        return new FinalState(takenAt, products, orders, findings, buyable);
    }

    private void awaitLapsedHolds() {
        try {
            Awaitility.await()
                    .pollInterval(Duration.ofMillis(500))
                    .atMost(TIME_TO_SETTLE)
                    .until(() -> listings.stream().map(Listing::sku).allMatch(this::hasNoHolds));
        } catch (ConditionTimeoutException stranded) {
            System.out.println("Some holds did not lapse. The checker will name them.");
        }
    }

    private boolean hasNoHolds(String sku) {
        return operator.stock(sku).held() == 0
                && operator.all("/api/admin/orders?status=PENDING_PAYMENT&sku=" + sku)
                        .isEmpty();
    }

    private Product read(Listing listing) {
        String path = "/api/admin/products/" + listing.sku();
        JsonNode stock = operator.http().get(path).expect(200);
        var movements = operator.all(path + "/movements").stream()
                .map(json -> JsonMapper.shared().treeToValue(json, Movement.class))
                .toList();
        return new Product(
                listing,
                stock.get("total").asLong(),
                stock.get("held").asLong(),
                stock.get("sold").asLong(),
                movements);
    }

    /** Orders what is said to be available, and then one unit more. */
    private long buyUp(Product product) {
        operator.http()
                .patch("/api/admin/sales/" + product.listing().sale(), OPEN_TO_ALL_WITH_LONG_HOLDS)
                .expect(200);
        Buyer buyer = shop.newBuyer();
        long available = product.total() - product.held() - product.sold();
        long bought = 0;
        while (bought <= Math.max(available, 0)) {
            int units = (int) Math.max(1, Math.min(available - bought, MAX_UNITS_A_LINE));
            Answer answer = buyer.buy(product.sku(), units);
            if (answer.status() != 201) {
                break;
            }
            bought += units;
        }
        return bought;
    }
}
