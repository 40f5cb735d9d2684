package dev.stockade.inventory.waitingroom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.catalog.Sale;
import java.time.Instant;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class DrawTest {

    private static final Instant PRESALE = Instant.ofEpochSecond(100);
    private static final Instant OPENING = Instant.ofEpochSecond(200);

    @Property(seed = "1")
    void membersAreDrawnFirstThenArriveThenThePublicIsDrawnThenEveryoneArrives(
            @ForAll long seed,
            @ForAll @IntRange(max = 30) int round,
            @ForAll @IntRange(max = 2_000) int openingsTakenBack,
            @ForAll @IntRange(min = 1) int arrival) {
        var random = new Random(seed);
        long floor = openingsTakenBack * Sale.RANKS_PER_OPENING;
        Sale before = sale(round, floor, Instant.EPOCH);

        var ranks = Stream.of(
                        new Draw.Rank(floor - Sale.RANKS_PER_OPENING, true),
                        Draw.first(before, true, random),
                        Draw.first(before.at(PRESALE), true, random),
                        Draw.first(sale(round + 1, floor, Instant.EPOCH), true, random),
                        new Draw.Rank(floor - Draw.SPAN, false),
                        Draw.first(before.at(PRESALE), false, random),
                        Draw.first(before.at(OPENING), true, random))
                .map(rank -> rank.value() + (rank.arrives() ? arrival : 0));

        assertThat(ranks).isSorted();
        assertThat(Draw.first(before.at(OPENING), true, random))
                .isEqualTo(Draw.first(before.at(OPENING), false, random));
    }

    private static Sale sale(int round, long floor, Instant now) {
        return new Sale(
                "drop",
                "Drop",
                OPENING,
                null,
                null,
                5,
                900,
                new Sale.WaitingRoom(60),
                false,
                false,
                Sale.Visibility.LISTED,
                PRESALE,
                false,
                round,
                1,
                floor,
                now,
                now);
    }
}
