package dev.stockade.inventory.waitingroom;

import static dev.stockade.inventory.RunningInventory.adjust;
import static dev.stockade.inventory.RunningInventory.atOnce;
import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.column;
import static dev.stockade.inventory.RunningInventory.command;
import static dev.stockade.inventory.RunningInventory.findingsOf;
import static dev.stockade.inventory.RunningInventory.lapse;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.request;
import static dev.stockade.inventory.RunningInventory.reserve;
import static dev.stockade.inventory.RunningInventory.sql;
import static dev.stockade.inventory.RunningInventory.stockOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.Join;
import dev.stockade.contracts.Place;
import dev.stockade.contracts.RoomChanges;
import dev.stockade.inventory.RunningInventory;
import dev.stockade.support.InternalHeaders;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

class WaitingRoomTest {

    private final String sale = newSale(Map.of("limitPerBuyer", 3, "waitingRoom", Map.of("turnSeconds", 600)));

    @Test
    void theFrontIsAdmittedAndTheLastIsOfferedWhatRemains() {
        String sku = newProduct(4, sale);
        join("a", sku, 3);
        join("b", sku, 3);
        join("c", sku, 1);
        expectPlaces("a ADMITTED 3", "b ADMITTED 1", "c WAITING");
        assertThat(stockOf(sku)).containsExactly(0, 4, 0);
        assertThat(findingsOf(sku)).isEmpty();

        assertThat(reserve(
                        request("b", sku, 3),
                        request("c", sku, 1),
                        request("b", sku, 1),
                        request("b", sku, 1),
                        request("a", sku, 3)))
                .containsExactly("NOT_ADMITTED", "NOT_ADMITTED", "Changed", "NOT_ADMITTED", "Changed");
        assertThat(stockOf(sku)).containsExactly(0, 4, 0);
        assertThat(findingsOf(sku)).isEmpty();
    }

    @Test
    void turnsThatStartTogetherEndTogether() {
        String sku = newProduct(0, sale);
        Stream.of("a", "b", "c").forEach(buyer -> join(buyer, sku, 1));

        RunningInventory.adjust(sku, 3, "delivery");

        expectPlaces("a ADMITTED 1", "b ADMITTED 1", "c ADMITTED 1");
        assertThat(RunningInventory.bean(JdbcClient.class)
                        .sql("select count(distinct turn_ends_at) from place where product_key = lower(?)")
                        .param(sku)
                        .query(Long.class)
                        .single())
                .isOne();
    }

    @Test
    void missedTurnsLapsedOrdersAndNewStockAdmitTheNextAndThoseWhoLapsedGoToTheBack() {
        String sku = newProduct(1, sale);
        Stream.of("a", "b", "c", "d").forEach(buyer -> join(buyer, sku, 1));
        expectPlaces("a ADMITTED 1", "b WAITING", "c WAITING", "d WAITING");

        setTurnsToEndIn("-1 second");
        assertThat(reserve(request("a", sku, 1))).containsExactly("NOT_ADMITTED");
        expectPlaces("a MISSED 1", "b ADMITTED 1", "c WAITING", "d WAITING");

        join("a", sku, 1);
        command(order("b", sku, 1), new HoldCommand.Release());
        adjust(sku, 1, "restock");
        expectPlaces("b MISSED 1", "c ADMITTED 1", "d ADMITTED 1", "a WAITING");
        assertThat(findingsOf(sku)).isEmpty();
    }

    @Test
    void joiningAgainIsNoSecondDraw() {
        edit(Map.of("opensAt", "2999-01-01T00:00:00Z"));
        String first = newProduct(1, sale);
        String second = newProduct(1, sale);
        var ranks = IntStream.range(0, 30)
                .mapToObj(i -> join("b" + i, first, 1).at("/place/rank").asLong())
                .toList();
        assertThat(ranks)
                .doesNotHaveDuplicates()
                .isNotEqualTo(ranks.stream().sorted().toList());
        assertThat(join("b0", second, 2).at("/place/rank").asLong()).isEqualTo(ranks.get(0));
        assertThat(bean(TurnScheduler.class).serveQueues()).isFalse();
        assertThat(stockOf(first)).containsExactly(1, 0, 0);
    }

    @Test
    void changingProductGivesTheTurnUpAndBuysNoTime() {
        String first = newProduct(1, sale);
        String second = newProduct(1, sale);
        join("a", first, 1);
        expectPlaces("a ADMITTED 1");
        setTurnsToEndIn("100 seconds");
        join("a", second, 1);
        expectPlaces("a ADMITTED 1");
        assertThat(stockOf(first)).containsExactly(1, 0, 0);
        assertThat(stockOf(second)).containsExactly(0, 1, 0);
        assertThat(places().get(0).turnEndsAt()).isBefore(Instant.now().plusSeconds(110));
    }

    @Test
    void aPauseAdmitsNobodyAndCostsNobodyTheirTurn() {
        String sku = newProduct(1, sale);
        join("a", sku, 1);
        expectPlaces("a ADMITTED 1");
        edit(Map.of("paused", true));
        join("b", sku, 1);
        adjust(sku, 1, "restock");
        setTurnsToEndIn("-1 second");
        bean(TurnScheduler.class).serveQueues();
        expectPlaces("a ADMITTED 1", "b WAITING");

        edit(Map.of("paused", false));
        expectPlaces("a ADMITTED 1", "b ADMITTED 1");
        order("a", sku, 1);
    }

    /** In one transaction, so that the scheduler sees neither edit. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sales    | closesAt    | "2001-01-01T00:00:00Z" | null
            sales    | opensAt     | "2999-01-01T00:00:00Z" | null
            sales    | waitingRoom | null                   | {"turnSeconds": 600}
            products | sale        | null                   | "SALE"
            """)
    void anEditThatIsUndoneBeforeTheSchedulerSeesItCostsNoTurn(String kind, String field, String made, String undone) {
        String sku = newProduct(1, sale);
        join("a", sku, 1);
        expectPlaces("a ADMITTED 1");
        Consumer<String> set = value -> assertThat(RunningInventory.inThisThread()
                        .patch()
                        .uri("/api/admin/" + kind + "/" + (kind.equals("sales") ? sale : sku))
                        .header(InternalHeaders.ACTOR, "operator")
                        .contentType("application/json")
                        .content("{\"" + field + "\": " + value.replace("SALE", sale) + "}"))
                .hasStatusOk();

        bean(TransactionTemplate.class).executeWithoutResult(transaction -> {
            sql("set local idle_in_transaction_session_timeout = 0");
            set.accept(made);
            setTurnsToEndIn("-1 second");
            set.accept(undone);
        });

        assertThat(reserve(request("a", sku, 1))).containsExactly("Changed");
    }

    @Test
    void aLowerLimitBindsAnOpenTurnAtOnce() {
        String sku = newProduct(3, sale);
        join("a", sku, 3);
        expectPlaces("a ADMITTED 3");
        edit(Map.of("limitPerBuyer", 1));

        assertThat(reserve(request("a", sku, 3), request("a", sku, 1))).containsExactly("NOT_ADMITTED", "Changed");
        assertThat(stockOf(sku)).containsExactly(2, 1, 0);
        assertThat(findingsOf(sku)).isEmpty();
    }

    @Test
    void aBuyerWithTooManyUnpaidOrdersCannotJoin() {
        edit(Map.of("maxUnpaidOrders", 1));
        String sku = newProduct(1, sale);
        join("a", sku, 1);
        expectPlaces("a ADMITTED 1");
        lapse(order("a", sku, 1));
        expectPlaces("a MISSED 1");

        assertThat(join("a", sku, 1).at("/refusal/code").asString()).isEqualTo("TOO_MANY_UNPAID");
    }

    @Test
    void theFeedSendsOnlyTheLinesThatHaveChanged() {
        String quiet = newProduct(0, sale);
        String restocked = newProduct(0, sale);
        join("a", quiet, 1);
        join("b", restocked, 1);
        edit(Map.of("paused", true));
        var feed = bean(RoomFeed.class);
        var caughtUp = await().until(
                        () -> feed.read(new RoomChanges.Request(sale, null))
                                .changes()
                                .next(),
                        cursor -> feed.read(new RoomChanges.Request(sale, cursor))
                                .changes()
                                .queues()
                                .isEmpty());
        adjust(restocked, 1, "delivery");

        assertThat(feed.read(new RoomChanges.Request(sale, caughtUp)).changes().queues())
                .extracting(RoomChanges.Queue::sku)
                .containsExactly(restocked);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"closesAt\": \"2001-01-01T00:00:00Z\"}", "{\"waitingRoom\": null}"})
    void closingTheSaleOrItsRoomGivesTheUnitsBack(String patch) {
        String sku = newProduct(2, sale);
        join("a", sku, 2);
        expectPlaces("a ADMITTED 2");
        edit(patch);
        await().untilAsserted(() -> assertThat(stockOf(sku)).containsExactly(2, 0, 0));
    }

    @Test
    void aJoinIsRefusedAsAnOrderWouldBe() {
        assertThat(join("a", newProduct(9, sale), 4).at("/refusal/code").asString())
                .isEqualTo("LIMIT_EXCEEDED");
        assertThat(join("a", newProduct(9), 1).at("/refusal/code").asString()).isEqualTo("UNKNOWN_PRODUCT");
        assertThat(places()).isEmpty();
    }

    @Test
    void aBuyerWhoRacesIntoSeveralLinesHasOnePlace() {
        var skus = IntStream.range(0, 3).mapToObj(i -> newProduct(1, sale)).toList();
        atOnce(3, i -> join("a", skus.get(i), 1));
        expectPlaces("a ADMITTED 1");
        assertThat(skus.stream().mapToInt(sku -> stockOf(sku).get(1)).sum()).isOne();
        skus.forEach(sku -> assertThat(findingsOf(sku)).isEmpty());
    }

    @Test
    void aFullRoomTurnsNewcomersAwayAndKeepsThoseInside() {
        String sku = newProduct(0, sale);
        join("a", sku, 1);
        sql("update queue set joined = ? where sale_key = lower(?)", QueueJoins.MAX_PLACES, sale);
        assertThat(join("b", sku, 1).at("/refusal/code").asString()).isEqualTo("BUSY");
        assertThat(join("a", sku, 2).at("/place/quantity").asInt()).isEqualTo(2);
    }

    @Test
    void theFeedGivesEveryPlaceAcrossPagesAndThenWhatChanged() {
        String sku = newProduct(0, sale);
        bean(QueueJoins.class)
                .join(IntStream.range(0, 2_100)
                        .mapToObj(i -> new Join(sale, "b" + i, sku, 1, false))
                        .toList());
        var feed = bean(RoomFeed.class);
        var first = feed.read(new RoomChanges.Request(sale, null)).changes();
        var second = feed.read(new RoomChanges.Request(sale, first.next())).changes();
        assertThat(List.of(first.more(), second.more())).containsExactly(true, false);
        assertThat(Stream.concat(first.places().stream(), second.places().stream())
                        .map(Place::buyerId)
                        .distinct())
                .hasSize(2_100);

        join("late", sku, 1);
        var next = feed.read(new RoomChanges.Request(sale, second.next())).changes();
        next = next.more()
                ? feed.read(new RoomChanges.Request(sale, next.next())).changes()
                : next;
        assertThat(next.places()).extracting(Place::buyerId).contains("late");
        assertThat(column(
                        ok("GET", "/api/admin/sales/" + sale + "/waiting-room", null)
                                .get("items"),
                        "waiting"))
                .containsExactly("2101");
    }

    private JsonNode join(String buyer, String sku, int quantity) {
        return ok("POST", "/internal/joins", List.of(new Join(sale, buyer, sku, quantity, false)))
                .get(0);
    }

    private void edit(Object patch) {
        ok("PATCH", "/api/admin/sales/" + sale, patch);
    }

    private void setTurnsToEndIn(String interval) {
        sql(
                "update place set turn_ends_at = now() + ?::interval where sale_key = lower(?) and state = 'ADMITTED'",
                interval,
                sale);
    }

    private List<Place> places() {
        return bean(JdbcClient.class)
                .sql("select * from place where sale_key = lower(?) order by rank")
                .param(sale)
                .query(Places::read)
                .list();
    }

    private void expectPlaces(String... inOrder) {
        await().untilAsserted(() -> assertThat(places())
                .extracting(place ->
                        place.buyerId() + " " + place.state() + (place.granted() == null ? "" : " " + place.granted()))
                .containsExactly(inOrder));
    }
}
