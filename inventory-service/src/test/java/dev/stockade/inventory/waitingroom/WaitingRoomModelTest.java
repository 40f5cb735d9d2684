package dev.stockade.inventory.waitingroom;

import static dev.stockade.inventory.RunningInventory.JSON;
import static dev.stockade.inventory.RunningInventory.adjust;
import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.call;
import static dev.stockade.inventory.RunningInventory.command;
import static dev.stockade.inventory.RunningInventory.duringAnOutage;
import static dev.stockade.inventory.RunningInventory.findingsOf;
import static dev.stockade.inventory.RunningInventory.heartbeat;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.request;
import static dev.stockade.inventory.RunningInventory.reserve;
import static dev.stockade.inventory.RunningInventory.sql;
import static dev.stockade.inventory.RunningInventory.stockOf;
import static dev.stockade.inventory.RunningInventory.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.Join;
import dev.stockade.contracts.Place;
import dev.stockade.support.Inputs;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** Whatever buyers and operators do, in whatever order, the places are those that a list in memory would have. */
class WaitingRoomModelTest {

    private static final int BUYERS = 4;
    private static final String FUTURE = "2999-01-01T00:00:00Z";
    private static final String PAST = "2001-01-01T00:00:00Z";

    enum Move {
        JOIN,
        ORDER,
        PAY,
        CANCEL,
        DAWDLE,
        OUTAGE,
        BLOCK,
        LIMIT,
        PAUSE,
        POSTPONE,
        CLOSE,
        REMOVE_ROOM,
        WITHDRAW_PRODUCT,
        RESTOCK,
        OTHER_EDITS,
        REOPEN
    }

    record Step(Move move, int buyer, int product, int number) {}

    @Provide
    Arbitrary<List<Step>> histories() {
        var moves = Arbitraries.oneOf(
                Arbitraries.of(Move.class),
                Arbitraries.of(Move.class),
                Arbitraries.of(Move.JOIN, Move.JOIN, Move.REOPEN),
                Arbitraries.of(Move.JOIN, Move.ORDER, Move.PAY));
        return Combinators.combine(moves, Arbitraries.of(0, 1, 2, 3), Arbitraries.of(0, 1), Arbitraries.of(1, 2, 3))
                .as(Step::new)
                .list()
                .ofSize(60);
    }

    @Property(tries = 20, seed = "20300131", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void thePlacesAgreeWithTheModel(@ForAll("histories") List<Step> history) {
        var model = new Model();
        for (Step step : history) {
            model.play(step);
            model.admit();
            model.expectSame(step);
        }
        model.skus.forEach(sku -> assertThat(findingsOf(sku)).isEmpty());
    }

    private static final class Shopper {
        final String id = unique("buyer");
        final int[] units = {0, 0};
        Place.State state;
        int product;
        int quantity;
        int granted;
        long rank;
        boolean blocked;
        /** The turn's time has run out during a pause. */
        boolean overdue;

        String unpaidOrder;

        int has() {
            return units[0] + units[1];
        }
    }

    private static final class Model {
        final String sale =
                newSale(Map.of("waitingRoom", Map.of("turnSeconds", 600), "limitPerBuyer", 3, "maxUnpaidOrders", 1000));
        final int[] totals = {3, 2};
        final List<String> skus = List.of(newProduct(totals[0], sale), newProduct(totals[1], sale));
        final boolean[] withdrawn = {false, false};
        final List<Shopper> buyers = Stream.generate(Shopper::new).limit(BUYERS).toList();
        int limit = 3;
        boolean paused;
        boolean postponed;
        boolean closed;
        boolean roomless;
        long lastRankBeforeTheDraw = Long.MIN_VALUE;

        void play(Step step) {
            Shopper buyer = buyers.get(step.buyer());
            switch (step.move()) {
                case JOIN -> join(buyer, step.product(), step.number());
                case ORDER -> admitted().findFirst().ifPresent(this::order);
                case PAY, CANCEL ->
                    buyers.stream()
                            .filter(each -> each.unpaidOrder != null)
                            .findFirst()
                            .ifPresent(each -> close(each, step.move() == Move.PAY));
                case DAWDLE -> admitted().findFirst().ifPresent(this::dawdle);
                case OUTAGE -> outage();
                case BLOCK -> {
                    buyer.blocked = !buyer.blocked;
                    sendBlocks();
                }
                case LIMIT -> {
                    limit = step.number();
                    edit("limitPerBuyer", limit);
                }
                case PAUSE -> pause(!paused);
                case POSTPONE -> postpone(!postponed && !closed);
                case CLOSE -> shut(!closed && !postponed);
                case REMOVE_ROOM -> removeRoom(!roomless);
                case WITHDRAW_PRODUCT -> withdraw(step.product(), !withdrawn[step.product()]);
                case RESTOCK -> {
                    adjust(skus.get(step.product()), 1, unique("key"));
                    totals[step.product()]++;
                }
                case OTHER_EDITS -> {
                    edit("holdSeconds", 600 * step.number());
                    edit("waitingRoom", roomless ? null : Map.of("turnSeconds", 600 * step.number()));
                    ok(
                            "PATCH",
                            "/api/admin/products/" + skus.get(step.product()),
                            Map.of("name", "Renamed", "price", step.number()));
                }
                case REOPEN -> {
                    pause(true);
                    postpone(false);
                    shut(false);
                    removeRoom(false);
                    withdraw(0, false);
                    withdraw(1, false);
                    pause(false);
                }
            }
        }

        void join(Shopper buyer, int product, int quantity) {
            boolean queued = buyer.state == Place.State.WAITING || buyer.state == Place.State.ADMITTED;
            boolean same = queued
                    && buyer.product == product
                    && (buyer.quantity == quantity
                            || (buyer.state == Place.State.ADMITTED && buyer.granted == quantity));
            String refusal = "";
            if (roomless || withdrawn[product]) {
                refusal = roomless ? "NOT_FOUND" : "UNKNOWN_PRODUCT";
            } else if (!same && (closed || buyer.has() + quantity > limit)) {
                refusal = closed ? "SALE_CLOSED" : "LIMIT_EXCEEDED";
            }
            JsonNode answer = ok(
                            "POST",
                            "/internal/joins",
                            List.of(new Join(sale, buyer.id, skus.get(product), quantity, false)))
                    .get(0);
            assertThat(answer.at("/refusal/code").asString("")).isEqualTo(refusal);
            if (!refusal.isEmpty() || same || buyer.unpaidOrder != null) {
                return;
            }
            if (!queued) {
                long rank = answer.at("/place/rank").asLong();
                assertThat(rank)
                        .as("a new rank")
                        .isGreaterThan(postponed && buyer.state == null ? lastRankBeforeTheDraw : lastRank());
                buyer.rank = rank;
            }
            buyer.state = Place.State.WAITING;
            buyer.product = product;
            buyer.quantity = quantity;
            buyer.overdue = false;
        }

        void order(Shopper buyer) {
            var request = request(buyer.id, skus.get(buyer.product), buyer.granted);
            assertThat(reserve(request)).containsExactly(paused ? "SALE_PAUSED" : "Changed");
            if (!paused) {
                buyer.state = Place.State.ORDERED;
                buyer.units[buyer.product] += buyer.granted;
                buyer.unpaidOrder = request.get("id").asString();
            }
        }

        void close(Shopper buyer, boolean pays) {
            assertThat(command(buyer.unpaidOrder, pays ? new HoldCommand.Confirm() : new HoldCommand.Release()))
                    .startsWith("Changed");
            buyer.unpaidOrder = null;
            if (!pays) {
                buyer.state = Place.State.MISSED;
                buyer.units[buyer.product] -= buyer.granted;
            }
        }

        /** The only way to lose a turn. */
        void dawdle(Shopper buyer) {
            sql("update place set turn_ends_at = now() - interval '1 minute' where buyer_id = ?", buyer.id);
            buyer.overdue = paused;
            buyer.state = paused ? buyer.state : Place.State.MISSED;
        }

        /** One of twenty seconds, in whose middle every running turn would have ended. */
        void outage() {
            duringAnOutage(() -> {
                sql("update shop set checkout_seen_at = now() - interval '20 seconds'");
                sql(
                        "update place set turn_ends_at = least(turn_ends_at, now() - interval '10 seconds') where sale_key = lower(?) and state = 'ADMITTED'",
                        sale);
                bean(TurnScheduler.class).serveQueues();
            });
            heartbeat();
        }

        void sendBlocks() {
            var blocked = buyers.stream()
                    .filter(each -> each.blocked)
                    .map(each -> each.id)
                    .toList();
            assertThat(call("PUT", "/internal/block-list", Map.of("version", unique("v"), "buyerIds", blocked))
                            .status())
                    .isEqualTo(204);
        }

        void pause(boolean on) {
            paused = on;
            edit("paused", on);
            buyers.forEach(each -> each.overdue &= on);
        }

        void postpone(boolean on) {
            lastRankBeforeTheDraw = on ? lastRank() : lastRankBeforeTheDraw;
            postponed = on;
            edit("opensAt", on ? FUTURE : null);
        }

        void shut(boolean on) {
            closed = on;
            edit("closesAt", on ? PAST : null);
        }

        void removeRoom(boolean on) {
            roomless = on;
            edit("waitingRoom", on ? null : Map.of("turnSeconds", 600));
        }

        void withdraw(int product, boolean on) {
            withdrawn[product] = on;
            ok(
                    "PATCH",
                    "/api/admin/products/" + skus.get(product),
                    JSON.createObjectNode().put("sale", on ? null : sale));
        }

        void edit(String field, Object value) {
            ok("PATCH", "/api/admin/sales/" + sale, JSON.createObjectNode().putPOJO(field, value));
        }

        void admit() {
            admitted().forEach(buyer -> {
                buyer.granted = Math.min(buyer.granted, allowed(buyer));
                buyer.state = buyer.granted > 0 ? buyer.state : Place.State.WAITING;
                buyer.overdue &= buyer.granted > 0;
            });
            for (Shopper buyer : byRank().toList()) {
                int units = Math.min(allowed(buyer), available(buyer.product));
                if (buyer.state == Place.State.WAITING && !paused && units > 0) {
                    buyer.state = Place.State.ADMITTED;
                    buyer.granted = units;
                }
            }
        }

        int allowed(Shopper buyer) {
            boolean onOffer = !postponed && !closed && !roomless && !withdrawn[buyer.product];
            return onOffer && !buyer.blocked ? Math.max(0, Math.min(buyer.quantity, limit - buyer.has())) : 0;
        }

        int available(int product) {
            return totals[product]
                    - buyers.stream().mapToInt(each -> each.units[product]).sum()
                    - admitted()
                            .filter(each -> each.product == product)
                            .mapToInt(each -> each.granted)
                            .sum();
        }

        Stream<Shopper> byRank() {
            return buyers.stream()
                    .filter(each -> each.state != null)
                    .sorted(Comparator.comparingLong(each -> each.rank));
        }

        Stream<Shopper> admitted() {
            return byRank().filter(each -> each.state == Place.State.ADMITTED);
        }

        long lastRank() {
            return byRank().mapToLong(each -> each.rank).max().orElse(Long.MIN_VALUE);
        }

        void expectSame(Step step) {
            bean(TurnScheduler.class).cutTurnsToAllowance();
            bean(TurnScheduler.class).serveQueues();
            var places = bean(JdbcClient.class)
                    .sql("select * from place where sale_key = lower(?) order by rank")
                    .param(sale)
                    .query(Places::read)
                    .list();
            Instant soon = Instant.now().plusSeconds(60);
            assertThat(places)
                    .as("after %s", step)
                    .map(place -> describe(
                            place.buyerId(),
                            place.rank(),
                            place.state(),
                            place.productKey(),
                            place.state() == Place.State.ADMITTED
                                    ? place.granted() + " " + place.turnEndsAt().isBefore(soon)
                                    : ""))
                    .containsExactlyElementsOf(byRank().map(each -> describe(
                                    each.id,
                                    each.rank,
                                    each.state,
                                    Inputs.keyOf(skus.get(each.product)),
                                    each.state == Place.State.ADMITTED ? each.granted + " " + each.overdue : ""))
                            .toList());
            assertThat(skus).map(sku -> stockOf(sku).get(0)).containsExactly(available(0), available(1));
        }

        static String describe(Object... parts) {
            return Arrays.toString(parts);
        }
    }
}
