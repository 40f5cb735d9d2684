package dev.stockade.system.faults.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.faults.history.Request;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Fay joins at 1,000 and Gus at 2,000. Gus learns at 10,000 of a turn that ends at 14,000. */
class FairQueueTest {

    private static final Map<String, String> WAITING = Map.of("state", "WAITING");

    private final HistoryBuilder builder = new HistoryBuilder();

    @BeforeEach
    void twoJoin() {
        builder.answered(1_000, new Request.Join("fay", HistoryBuilder.SKU), WAITING);
        builder.answered(2_000, new Request.Join("gus", HistoryBuilder.SKU), WAITING);
        polls("gus", 10_000, admittedUntil(14_000));
    }

    @Test
    void staleAnswersAndARefusalAfterTheTurnAreFair() {
        builder.heard(1_500, new Request.ReadPlace("fay"), 404, Map.of());
        polls("fay", 11_000, WAITING);
        polls("fay", 12_000, admittedUntil(14_000));
        builder.refused(14_000, HistoryBuilder.buy("fay"), "NOT_ADMITTED");

        assertThat(verdict()).isEmpty();
    }

    @Test
    void aTurnThatACloseShowsAsEndedLongAgoWasNotAnEarlyOne() {
        polls("fay", 9_000, WAITING);
        polls("gus", 11_000, admittedUntil(1));
        polls("fay", 12_000, admittedUntil(14_000));

        assertThat(verdict()).isEmpty();
    }

    @Test
    void aTurnThatACloseTookBackIsNotTheOneGivenAfterIt() {
        edit(Request.Edit.Kind.CLOSE, 3_000, 9_000);
        polls("gus", 3_500, admittedUntil(1));
        polls("fay", 9_500, WAITING);
        polls("fay", 12_000, admittedUntil(14_000));

        assertThat(verdict()).isEmpty();
    }

    @Test
    void aRefusalDuringACloseBeforeTheTurnIsFair() {
        edit(Request.Edit.Kind.CLOSE, 3_000, 6_000);
        builder.refused(4_000, HistoryBuilder.buy("gus"), "SALE_CLOSED");
        polls("fay", 9_000, WAITING);
        polls("fay", 12_000, admittedUntil(14_000));

        assertThat(verdict()).isEmpty();
    }

    @Test
    void aLostPlaceIsFound() {
        builder.heard(5_000, new Request.ReadPlace("fay"), 404, Map.of());

        assertThat(verdict()).contains("the place was gone");
    }

    @Test
    void aTurnOutOfOrderIsFound() {
        polls("fay", 11_000, admittedUntil(14_500));

        assertThat(verdict()).contains("was passed over");
    }

    @Test
    void waitingOnAfterALaterBuyersTurnIsFound() {
        polls("fay", 13_000, WAITING);
        polls("fay", 20_000, Map.of("state", "MISSED"));

        assertThat(verdict()).contains("was passed over");
    }

    @Test
    void aRefusalDuringTheTurnIsFound() {
        builder.refused(13_000, HistoryBuilder.buy("gus"), "NOT_ADMITTED");

        assertThat(verdict()).contains("an admitted buyer was refused");
    }

    @Test
    void aLineThatStopsIsFound() {
        assertThat(verdict()).contains("the line never reached");
    }

    @Test
    void aRoundWithNoTurnFails() {
        builder.ops.removeIf(op -> op.request() instanceof Request.ReadPlace);

        assertThat(verdict()).contains("never saw a buyer wait and then get a turn");
    }

    @Test
    void aTurnLostToAnEditIsFound() {
        edit(Request.Edit.Kind.PAUSE, 12_000, 20_000);
        polls("gus", 21_000, Map.of("state", "MISSED"));

        assertThat(builder.violations(List.of(new HarmlessEdits())))
                .singleElement()
                .asString()
                .contains("cost a turn");
    }

    @Test
    void aRefusalDuringAnEditAndATurnMissedAfterItAreFair() {
        edit(Request.Edit.Kind.CLOSE, 12_000, 20_000);
        builder.refused(13_000, HistoryBuilder.buy("gus"), "SALE_CLOSED");
        polls("fay", 21_000, admittedUntil(24_100));
        polls("gus", 25_000, Map.of("state", "MISSED"));

        assertThat(builder.violations(List.of(new FairQueue(), new HarmlessEdits())))
                .isEmpty();
    }

    private void edit(Request.Edit.Kind kind, long from, long until) {
        builder.answered(from, new Request.Edit(1, kind, false), Map.of());
        builder.answered(until, new Request.Edit(1, kind, true), Map.of());
    }

    private void polls(String buyer, long at, Map<String, String> place) {
        builder.answered(at, new Request.ReadPlace(buyer), place);
    }

    private static Map<String, String> admittedUntil(long end) {
        return Map.of(
                "state", "ADMITTED", "turnEndsAt", Instant.ofEpochMilli(end).toString());
    }

    private String verdict() {
        return String.join(
                "\n",
                builder.violations(List.of(new FairQueue())).stream()
                        .map(Violation::detail)
                        .toList());
    }
}
