package dev.stockade.system.faults.check;

import static dev.stockade.system.faults.check.Violation.Kind.LOST;
import static dev.stockade.system.faults.check.Violation.Kind.STRANDED;
import static dev.stockade.system.faults.check.Violation.Kind.UNPROVEN;
import static dev.stockade.system.faults.check.Violation.Kind.WRONG;
import static java.util.stream.Collectors.groupingBy;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Injection;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Request;
import dev.stockade.system.faults.workload.Queueing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** In the waiting room no place is lost, nobody is passed over, and nobody is refused during their turn. */
final class FairQueue implements Check {

    /** How old the contract lets a place's answer be. */
    private static final long MILLIS_STALE = 2_000;

    private static final long TURN_MILLIS = 1000L * Queueing.TURN_SECONDS;

    private static final Set<Injection.Reach> STOP_CHECKOUTS =
            Set.of(Injection.Reach.ONE_OF_TWO, Injection.Reach.REDIS_AND_ONE_OF_TWO, Injection.Reach.EVERYTHING);

    /** A buyer who joined at some moment from {@code askedAt} to {@code joinedAt}, and every answer about their place. */
    private record Place(Request.Join join, long askedAt, long joinedAt, List<Op<?>> answers) {

        Stream<Op<?>> in(String state) {
            return answers.stream()
                    .filter(answer -> answer.body().path("state").asString("").equals(state));
        }

        /** Until a close has withdrawn a turn, its end is shown as the closing time, which the workload sets in the past. */
        Stream<Op<?>> inTurn() {
            return in("ADMITTED").filter(answer -> endOfTurnIn(answer) > askedAt);
        }

        OptionalLong turnEndsAt() {
            return inTurn().mapToLong(Place::endOfTurnIn).min();
        }

        private static long endOfTurnIn(Op<?> answer) {
            return Instant.parse(answer.body().get("turnEndsAt").asString()).toEpochMilli();
        }
    }

    /** What the buyer saw of the turn, for comparing with those who joined earlier. */
    private record Turn(Place place, long seenAt, long endsAt) {}

    @Override
    public void judge(History history, FinalState state, Consumer<Violation> report) {
        List<Place> places = placesIn(history);
        var orders = history.of(Request.Buy.class)
                .collect(groupingBy(op -> op.request().buyerId()));
        var turns = new ArrayList<Turn>();
        var edits = Interruption.in(history);
        for (Place place : places) {
            place.answers().stream()
                    .filter(answer -> answer.status() == 404 && answer.start() > place.joinedAt() + MILLIS_STALE)
                    .forEach(answer -> report.accept(LOST.because("the place was gone in", answer)));
            Op<?> last = place.answers().get(place.answers().size() - 1);
            if (place.in("WAITING").anyMatch(last::equals)) {
                report.accept(STRANDED.because("the line never reached", place.join()));
            }
            place.turnEndsAt().ifPresent(endsAt -> {
                turns.add(
                        new Turn(place, place.inTurn().mapToLong(Op::end).min().orElseThrow(), endsAt));
                orders.getOrDefault(place.join().buyerId(), List.of()).stream()
                        .filter(order -> order.refused() && order.end() < endsAt)
                        .filter(order -> edits.stream()
                                .noneMatch(edit ->
                                        edit.mayOverlap(Math.min(endsAt - TURN_MILLIS, order.start()), order.end())))
                        .forEach(order -> report.accept(WRONG.because("an admitted buyer was refused:", order)));
            });
        }
        places.forEach(place -> judgeRank(place, turns, edits, history.injections(), report));
        if (places.stream()
                .allMatch(place -> place.in("WAITING").findAny().isEmpty()
                        || place.turnEndsAt().isEmpty())) {
            report.accept(UNPROVEN.because("the round never saw a buyer wait and then get a turn"));
        }
    }

    /** All turns are equally long, so one that ends sooner began sooner, unless an edit or an outage restarted the other. */
    private static void judgeRank(
            Place place,
            List<Turn> turns,
            List<Interruption> edits,
            List<Injection> injections,
            Consumer<Violation> report) {
        if (edits.stream()
                .anyMatch(edit -> edit.kind() == Request.Edit.Kind.POSTPONE
                        && edit.mayOverlap(place.askedAt(), place.joinedAt()))) {
            return;
        }
        long began = place.turnEndsAt().orElse(0) - TURN_MILLIS;
        boolean mayBeRestarted =
                edits.stream().anyMatch(edit -> edit.stopsOrders() && edit.mayOverlap(began - MILLIS_STALE, began))
                        || injections.stream()
                                .anyMatch(injection -> STOP_CHECKOUTS.contains(injection.reach())
                                        && injection.start() < began
                                        && began < injection.end() + MILLIS_STALE);
        long turnEndsAt = mayBeRestarted ? Long.MIN_VALUE : place.turnEndsAt().orElse(Long.MIN_VALUE);
        long stillWaitingAt = place.in("WAITING").mapToLong(Op::start).max().orElse(0) - MILLIS_STALE;
        turns.stream()
                .filter(turn -> turn.place().join().sku().equals(place.join().sku())
                        && turn.place().askedAt() > place.joinedAt())
                .filter(turn -> turn.endsAt() < turnEndsAt
                        || (turn.seenAt() < stillWaitingAt
                                && edits.stream()
                                        .noneMatch(edit -> edit.withdrawsTurns()
                                                && edit.mayOverlap(
                                                        turn.endsAt() - TURN_MILLIS, stillWaitingAt + MILLIS_STALE))))
                .findFirst()
                .ifPresent(turn -> report.accept(WRONG.because(
                        place.join(), "was passed over for", turn.place().join())));
    }

    private static List<Place> placesIn(History history) {
        var polls = history.of(Request.ReadPlace.class)
                .collect(groupingBy(op -> op.request().buyerId()));
        var places = new ArrayList<Place>();
        history.attempts(Request.Join.class)
                .forEach((join, attempts) -> attempts.stream()
                        .filter(Op::succeeded)
                        .findFirst()
                        .ifPresent(joined -> {
                            var answers = new ArrayList<Op<?>>(List.of(joined));
                            answers.addAll(polls.getOrDefault(join.buyerId(), List.of()));
                            places.add(new Place(join, attempts.get(0).start(), joined.end(), answers));
                        }));
        return places;
    }
}
