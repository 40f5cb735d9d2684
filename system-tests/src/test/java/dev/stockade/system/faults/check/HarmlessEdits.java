package dev.stockade.system.faults.check;

import static dev.stockade.system.faults.check.Violation.Kind.UNPROVEN;
import static dev.stockade.system.faults.check.Violation.Kind.WRONG;
import static java.util.stream.Collectors.groupingBy;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Request;
import dev.stockade.system.faults.workload.Queueing;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** An operator's edit costs nobody a turn, and a lower limit binds at once. */
final class HarmlessEdits implements Check {

    @Override
    public void judge(History history, FinalState state, Consumer<Violation> report) {
        var interruptions = Interruption.in(history);
        if (interruptions.isEmpty()) {
            report.accept(UNPROVEN.because("the round never saw an edit of the waiting room"));
        }
        var buyers = history.of(Request.Buy.class)
                .filter(op -> !op.refused())
                .map(op -> op.request().buyerId())
                .collect(Collectors.toSet());
        var polls = history.of(Request.ReadPlace.class)
                .filter(op -> !buyers.contains(op.request().buyerId()))
                .collect(groupingBy(op -> op.request().buyerId()))
                .values();
        for (Interruption edit : interruptions) {
            if (edit.stopsOrders()) {
                polls.forEach(ofOneBuyer -> judgeTurn(edit, ofOneBuyer, report));
            } else {
                history.acknowledgements().stream()
                        .filter(op -> op.request().key().equals("turn"))
                        .map(op -> op.order().orElseThrow())
                        .filter(order -> order.lines().get(0).quantity() > 1
                                && order.createdAt().toEpochMilli() > edit.from()
                                && order.createdAt().toEpochMilli() < edit.until())
                        .forEach(order -> report.accept(WRONG.because("the limit was 1 for", order)));
            }
        }
    }

    /** A turn that was running when orders stopped is given again whole. */
    private static void judgeTurn(Interruption edit, List<Op<Request.ReadPlace>> polls, Consumer<Violation> report) {
        boolean wasRunning = polls.stream()
                .anyMatch(poll -> poll.end() < edit.until()
                        && poll.body().has("turnEndsAt")
                        && Instant.parse(poll.body().get("turnEndsAt").asString())
                                        .toEpochMilli()
                                > edit.from());
        if (wasRunning) {
            polls.stream()
                    .filter(poll -> poll.body().path("state").asString("").equals("MISSED"))
                    .filter(poll -> poll.end() < edit.until() + 1000L * Queueing.TURN_SECONDS)
                    .forEach(poll -> report.accept(WRONG.because(edit, "cost a turn:", poll)));
        }
    }
}
