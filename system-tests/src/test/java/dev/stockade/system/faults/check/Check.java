package dev.stockade.system.faults.check;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.History;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A judge of a finished round. It reads only the record: it never calls the shop, and knows nothing of its code. */
public interface Check {

    List<Check> OF_ORDERS = List.of(
            new NoOversell(),
            new NoLostOrder(),
            new NoStrandedStock(),
            new NoDoubleOrder(),
            new TrueAnswers(),
            new EnoughHappened());

    List<Check> ALL = Stream.concat(
                    OF_ORDERS.stream(), Stream.of(new FairQueue(), new HarmlessEdits(), new EveryChangeIsTold()))
            .toList();

    void judge(History history, FinalState state, Consumer<Violation> report);

    static List<Violation> violations(List<Check> checks, History history, FinalState state) {
        var found = new ArrayList<Violation>();
        checks.forEach(check -> check.judge(history, state, found::add));
        return found;
    }
}
