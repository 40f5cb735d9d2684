package dev.stockade.system.faults.check;

import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Request;
import java.util.List;

/** An edit of the waiting room, which was in force for certain from {@code from} to {@code until}, and perhaps as long as its calls took. */
record Interruption(Request.Edit.Kind kind, long earliest, long from, long until, long latest) {

    static List<Interruption> in(History history) {
        var attempts = history.attempts(Request.Edit.class);
        return attempts.keySet().stream()
                .filter(edit -> !edit.undo())
                .map(edit -> {
                    var made = attempts.get(edit);
                    var undone = attempts.get(new Request.Edit(edit.number(), edit.kind(), true));
                    return new Interruption(
                            edit.kind(),
                            made.get(0).start(),
                            made.get(made.size() - 1).end(),
                            undone.get(0).start(),
                            undone.get(undone.size() - 1).end());
                })
                .toList();
    }

    boolean mayOverlap(long start, long end) {
        return start <= latest && end >= earliest;
    }

    boolean stopsOrders() {
        return kind != Request.Edit.Kind.LOWER_LIMIT_TO_ONE;
    }

    /** Open turns are taken back, so their buyers wait again. */
    boolean withdrawsTurns() {
        return stopsOrders() && kind != Request.Edit.Kind.PAUSE;
    }
}
