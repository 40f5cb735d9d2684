package dev.stockade.system.faults;

import static dev.stockade.system.faults.nemesis.Target.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.Operator.Stock;
import dev.stockade.system.RunningShop;
import dev.stockade.system.faults.nemesis.Target;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestMethodOrder;

/** What callers see during an outage. Requests are sent once, so an answer here owes nothing to a client's retry. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OutageDrill {

    /** Under the 4 s after which the gateway answers by itself, so it is the service that must not wait. */
    private static final Duration QUICKLY = Duration.ofSeconds(3);

    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final int STOCK = 10_000;

    private final Target target = Target.on(Settings.read().topologies().get(0));
    private final RunningShop shop = target.shop();
    private final Operator operator = shop.client().operator();
    private final String sku = operator.newProduct(STOCK);
    private final List<Duration> times = new ArrayList<>();

    @BeforeEach
    void warmUp() {
        await("orders to flow", () -> ordersInARow(8));
        await("carts to work", () -> newBuyer().addToCart(sku, 1).status() == 200);
    }

    @AfterEach
    void showTheSlowestAnswer(TestInfo test) {
        times.stream()
                .max(Duration::compareTo)
                .ifPresent(time ->
                        System.out.printf("%s: slowest answer %d ms%n", test.getDisplayName(), time.toMillis()));
    }

    @AfterAll
    static void closeTheShop() {
        Target.closeCurrent();
    }

    @Test
    void theSaleGoesOnWithRedisDown() {
        sellsWithoutRedis(meanwhile -> target.whileDown(target.redis().all(), "KILL", meanwhile));
    }

    @Test
    void theSaleGoesOnWithRedisHung() {
        sellsWithoutRedis(meanwhile -> target.whileFrozen(target.redis().all(), meanwhile));
    }

    @Test
    void theSaleGoesOnWithRedisFull() {
        sellsWithoutRedis(target.redis()::whileFull);
    }

    @Test
    void withPostgresDownCallersAreToldQuicklyAndEverythingResumes() {
        Buyer buyer = newBuyer();
        String order = idOf(buyer.buy(sku, 1));

        target.whileDown(shop.processes("postgres"), "QUIT", () -> {
            await(
                    "PostgreSQL to be gone",
                    () -> !listens(shop.processes("postgres").get(0)));
            for (int i = 0; i < 2; i++) {
                isUnavailable(() -> buyer.buy(sku, 1, "during"));
                isUnavailable(() -> buyer.pay(order));
                isUnavailable(() -> buyer.lookUp(order));
                isUnavailable(() -> operator.once(TIMEOUT).http().get("/api/admin/products/" + sku));
            }
            everyServiceIsReady();
        });

        await("the order to be taken", () -> buyer.buy(sku, 1, "during").status() == 201);
        await("the payment to be taken", () -> buyer.pay(order).status() == 200);
        assertThat(operator.stock(sku).sold()).isEqualTo(1);
    }

    @Test
    void aHungInstanceStopsGettingCalls() {
        target.whileFrozen(oneOfEach(0), this::theOthersServeEveryCall);
    }

    /** These go together, and last, because each leaves JVMs to restart. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aDeadInstanceStopsGettingCallsAndSigtermFinishesTheWorkInFlight() {
        var last = new ArrayList<>(oneOfEach(1));
        last.addAll(shop.processes("gateway"));
        target.whileDown(oneOfEach(0), "KILL", () -> {
            theOthersServeEveryCall();
            try {
                anOrderInFlightOutlivesSigtermTo(last);
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private void sellsWithoutRedis(Consumer<Runnable> outage) {
        String scarce = operator.newProduct(3);
        String fleeting = operator.newProduct(operator.newSale(Map.of("holdSeconds", 1)), 1);
        Buyer buyer = newBuyer();
        String cart = buyer.addToCart(sku, 1).expect(200).get("version").asString();

        outage.accept(() -> {
            idOf(quickly(() -> buyer.buy(fleeting, 1)));
            String toPay = idOf(quickly(() -> buyer.buy(scarce, 1)));
            String toCancel = idOf(quickly(() -> buyer.buy(scarce, 2)));
            quickly(() -> buyer.buy(scarce, 1)).expect(409, "SOLD_OUT");
            quickly(() -> buyer.pay(toPay)).expect(200);
            quickly(() -> buyer.cancel(toCancel)).expect(200);
            idOf(quickly(() -> buyer.buy(scarce, 2)));
            isUnavailable(() -> buyer.addToCart(sku, 1));
            await("the hold to lapse", () -> operator.stock(fleeting).available() == 1);
            idOf(quickly(() -> buyer.buy(fleeting, 1)));
            everyServiceIsReady();
        });

        assertThat(operator.stock(scarce)).isEqualTo(new Stock(0, 2, 1));
        await("carts to work again", () -> {
            Answer again = buyer.http().put("/api/cart/lines/" + sku, Map.of("quantity", 5));
            return again.status() == 200
                    && !again.json().get("version").asString().equals(cart);
        });
    }

    /** Calls take turns among instances, so a run of successes is only possible once the lost ones are left out. */
    private void theOthersServeEveryCall() {
        await("the lost instances to be noticed", () -> ordersInARow(8));
        long until = System.nanoTime() + Duration.ofSeconds(3).toNanos();
        while (System.nanoTime() < until) {
            idOf(quickly(() -> newBuyer().buy(sku, 1)));
        }
    }

    /** The product's row is locked, which keeps the order in flight until each process has begun to shut down. */
    private void anOrderInFlightOutlivesSigtermTo(List<Member> processes) throws SQLException {
        Buyer buyer = newBuyer();
        try (var connection = shop.database().connect();
                var sql = connection.createStatement()) {
            connection.setAutoCommit(false);
            sql.execute("select from inventory.product where sku = '%s' for update".formatted(sku));
            var order = CompletableFuture.supplyAsync(() -> buyer.buy(sku, 1));
            await("the order to wait for the row", () -> {
                try (var waiting = sql.executeQuery("select from pg_locks where not granted")) {
                    return waiting.next();
                }
            });
            processes.forEach(process -> shop.signal(process, "TERM"));
            await(
                    "the processes to take no more calls",
                    () -> processes.stream().noneMatch(OutageDrill::listens));
            assertThat(order).isNotDone();
            connection.rollback();

            String id = idOf(order.join());
            try (var stored = sql.executeQuery("select from orders.orders where id = '%s'".formatted(id))) {
                assertThat(stored.next()).as("the order is stored").isTrue();
            }
        }
    }

    private List<Member> oneOfEach(int index) {
        return Stream.of("order-service", "inventory-service")
                .map(name -> shop.processes(name).get(index))
                .toList();
    }

    private boolean ordersInARow(int count) {
        Buyer buyer = newBuyer();
        return Stream.generate(() -> buyer.buy(sku, 1)).limit(count).allMatch(answer -> answer.status() == 201);
    }

    private void everyServiceIsReady() {
        shop.state().processes().stream()
                .filter(process -> process.managementPort() != null)
                .forEach(service -> quickly(() -> shop.management(service).get("/actuator/health/readiness"))
                        .expect(200));
    }

    private void isUnavailable(Supplier<Answer> call) {
        Answer answer = quickly(call);
        answer.expect(503, "UNAVAILABLE");
        assertThat(answer.header("Retry-After")).isNotEmpty();
    }

    private Answer quickly(Supplier<Answer> call) {
        long start = System.nanoTime();
        Answer answer = call.get();
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        times.add(time);
        assertThat(time).as("the wait for %s", answer.text()).isLessThan(QUICKLY);
        return answer;
    }

    private Buyer newBuyer() {
        return shop.client().newBuyer().once(TIMEOUT);
    }

    private static String idOf(Answer placed) {
        return placed.expect(201).get("id").asString();
    }

    private static boolean listens(Member process) {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), process.port())) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }
}
