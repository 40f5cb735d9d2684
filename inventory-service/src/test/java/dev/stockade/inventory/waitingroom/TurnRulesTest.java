package dev.stockade.inventory.waitingroom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.Join;
import dev.stockade.contracts.Place;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.stock.BuyerUnits;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TurnRulesTest {

    private static final Instant NOW = Instant.ofEpochSecond(1000);
    private static final long RANK = 7;

    @Property(seed = "1")
    void everyUnitIsOfferedFromTheFrontAndOnlyTheLastBuyerGetsFewer(
            @ForAll List<@IntRange(min = 1, max = 9) Integer> allowed,
            @ForAll @IntRange(min = 0, max = 40) int available) {
        var granted = TurnRules.grant(allowed, available);

        assertThat(granted.stream().mapToInt(units -> units).sum())
                .isEqualTo(Math.min(
                        available, allowed.stream().mapToInt(units -> units).sum()));
        for (int i = 0; i < granted.size(); i++) {
            assertThat(granted.get(i)).isBetween(i < granted.size() - 1 ? allowed.get(i) : 1, allowed.get(i));
        }
    }

    @Property(seed = "1")
    void aChangeOfMindKeepsTheRankUnlessTheBuyerWasLateAndBuysNoTime(
            @ForAll Place.State state,
            @ForAll boolean paused,
            @ForAll @IntRange(min = 0, max = 10) int silence,
            @ForAll @IntRange(min = -10, max = 10) int secondsLeft) {
        Assume.that(state != Place.State.REMOVED);
        var sale = new Sale(
                "drop",
                "Drop",
                null,
                null,
                null,
                5,
                900,
                new Sale.WaitingRoom(60),
                paused,
                false,
                Sale.Visibility.LISTED,
                null,
                false,
                0,
                1,
                0,
                NOW.minusSeconds(silence),
                NOW);
        var product = new Product("b", "b", "b", 100, null, "drop", null, null, 9, 0, 0, 1, 1);
        var place =
                new Place("drop", "ada", "a", 1, RANK, false, state, 1, 1, NOW.plusSeconds(secondsLeft), null, null);

        var entry = ((TurnRules.Enter) TurnRules.decide(
                        new Join("drop", "ada", "b", 1, false),
                        sale,
                        product,
                        place,
                        BuyerUnits.Tally.NONE,
                        false,
                        new Random(1)))
                .entry();

        boolean down = silence > 3;
        boolean inTurn = state == Place.State.ADMITTED && (paused || secondsLeft > (down ? -silence : 0));
        assertThat(entry.rank())
                .isEqualTo(
                        inTurn || state == Place.State.WAITING ? new Draw.Rank(RANK, false) : new Draw.Rank(0, true));
        assertThat(entry.turnLeft()).isEqualTo(inTurn && !paused && !down ? Duration.ofSeconds(secondsLeft) : null);
    }
}
