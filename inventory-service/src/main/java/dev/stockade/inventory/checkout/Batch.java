package dev.stockade.inventory.checkout;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldRequest;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Requests on their way to their outcomes. They are told apart by identity, since a retry equals its original. */
final class Batch {

    private final List<HoldRequest> requests;
    private final IdentityHashMap<HoldRequest, HoldOutcome> outcomes = new IdentityHashMap<>();

    private final Set<String> queuedFor = new HashSet<>();

    Batch(List<HoldRequest> requests) {
        this.requests = requests;
    }

    /** The open requests that a counter can speak for. */
    List<HoldRequest> forCounters() {
        return open().stream()
                .filter(request -> request.items().stream().noneMatch(item -> queuedFor.contains(item.productKey())))
                .toList();
    }

    /** Those with no outcome yet, in order of arrival. */
    List<HoldRequest> open() {
        return requests.stream()
                .filter(request -> !outcomes.containsKey(request))
                .toList();
    }

    boolean isAnswered() {
        return outcomes.size() == requests.size();
    }

    void answer(List<HoldRequest> judged, Ledger.Verdict verdict) {
        for (int i = 0; i < judged.size(); i++) {
            outcomes.put(judged.get(i), verdict.outcomes().get(i));
        }
    }

    /** Keeps a preview's final outcomes, and leaves open those that the ledger could serve. */
    void answerHopeless(List<HoldRequest> judged, Ledger.Verdict preview) {
        answer(judged, preview);
        queuedFor.addAll(preview.queuedFor());
        judged.forEach(request -> {
            if (outcomes.get(request) instanceof HoldOutcome.Changed) {
                outcomes.remove(request);
            }
        });
    }

    List<HoldOutcome> outcomes() {
        return requests.stream()
                .map(request -> requireNonNull(outcomes.get(request)))
                .toList();
    }
}
