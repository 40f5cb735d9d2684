package dev.stockade.system.faults.check;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.History;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A judge of a finished round. It reads only the record: it never calls the shop, and knows nothing of its code. */
public interface Check {

    List<Check> ALL = List.of(
            new NoOversell(),
            new NoLostOrder(),
            new NoStrandedStock(),
            new NoDoubleOrder(),
            new TrueAnswers(),
            new EnoughHappened());

    void judge(History history, FinalState state, Consumer<Violation> report);

    static List<Violation> violations(History history, FinalState state) {
        var found = new ArrayList<Violation>();
        ALL.forEach(check -> check.judge(history, state, found::add));
        return found;
    }
}
