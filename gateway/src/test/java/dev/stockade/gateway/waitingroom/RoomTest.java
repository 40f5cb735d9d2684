package dev.stockade.gateway.waitingroom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.Place;
import dev.stockade.contracts.Place.State;
import dev.stockade.contracts.RoomChanges;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoomTest {

    private final Room room = new Room();

    @Test
    void positionsCountThoseWaitingAheadForTheSameProduct() {
        var ranks = new ArrayList<>(IntStream.range(-50, 50).boxed().toList());
        Collections.shuffle(ranks, new Random(1));
        ranks.forEach(rank -> room.put(place("b" + rank, "cap", rank, State.WAITING, 1)));
        room.put(place("b-50", "cap", -50, State.ADMITTED, 2));
        room.put(place("b-49", "hat", -49, State.WAITING, 2));
        show("OPEN", true, 5);

        assertThat(Stream.of("b-50", "b-49", "b-48", "b49")
                        .map(buyer -> view(buyer).position()))
                .containsExactly(null, 1, 1, 98);
    }

    @Test
    void anOlderVersionThatArrivesLateChangesNothing() {
        room.put(place("a", "cap", 1, State.ADMITTED, 2));
        room.put(place("a", "cap", 1, State.WAITING, 1));
        show("OPEN", true, 5);
        assertThat(view("a").state()).isEqualTo(State.ADMITTED);
    }

    @ParameterizedTest
    @CsvSource({
        "UPCOMING, false, 5, WAITING,",
        "PAUSED, false, 0, WAITING,",
        "PAUSED, true, 5, WAITING, 1",
        "OPEN, true, 0, SOLD_OUT,",
        "CLOSED, true, 5, CLOSED,"
    })
    void waitingMeansWhatTheSaleAndTheStockSay(
            String sale, boolean hasOpened, int held, State state, Integer position) {
        room.put(place("a", "cap", 1, State.WAITING, 1));
        show(sale, hasOpened, held);
        assertThat(view("a").state()).isEqualTo(state);
        assertThat(view("a").position()).isEqualTo(position);
    }

    @Test
    void thoseFurtherBackPollLessButNeverSleepThroughATurn() {
        IntStream.range(0, 5_000).forEach(rank -> room.put(place("b" + rank, "cap", rank, State.WAITING, 1)));
        show("OPEN", true, 5);
        assertThat(Stream.of("b0", "b100", "b4999").map(buyer -> view(buyer).pollAfterMs()))
                .containsExactly(1_000L, 2_000L, 30_000L);
    }

    private void show(String state, boolean hasOpened, int held) {
        var queues = Stream.of("cap", "hat")
                .map(key -> new RoomChanges.Queue(key, key, 0, held, true))
                .toList();
        room.apply(new RoomChanges(
                new RoomChanges.Rules(
                        new RoomChanges.Opening(hasOpened, null),
                        new RoomChanges.Opening(hasOpened, null),
                        state.equals("CLOSED"),
                        null,
                        120),
                queues,
                List.of(),
                null,
                false));
    }

    private Room.View view(String buyer) {
        return room.viewOf(buyer, Instant.EPOCH).orElseThrow();
    }

    private static Place place(String buyer, String product, long rank, State state, int version) {
        return new Place(
                "drop",
                buyer,
                product,
                1,
                rank,
                false,
                state,
                version,
                null,
                state == State.ADMITTED ? Instant.MAX : null,
                null,
                null);
    }
}
