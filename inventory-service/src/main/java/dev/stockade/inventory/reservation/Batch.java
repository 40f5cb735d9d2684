package dev.stockade.inventory.reservation;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Requests on their way to their outcomes. They are told apart by identity, since a retry equals its original. */
final class Batch {

    private final List<ReservationRequest> requests;
    private final IdentityHashMap<ReservationRequest, Outcome> outcomes = new IdentityHashMap<>();

    private final Set<String> queuedFor = new HashSet<>();

    Batch(List<ReservationRequest> requests) {
        this.requests = requests;
    }

    /** The open requests that a counter can speak for. */
    List<ReservationRequest> forCounters() {
        return open().stream()
                .filter(request -> request.items().stream().noneMatch(item -> queuedFor.contains(item.productKey())))
                .toList();
    }

    /** Those with no outcome yet, in order of arrival. */
    List<ReservationRequest> open() {
        return requests.stream()
                .filter(request -> !outcomes.containsKey(request))
                .toList();
    }

    boolean isAnswered() {
        return outcomes.size() == requests.size();
    }

    void answer(List<ReservationRequest> judged, Ledger.Verdict verdict) {
        for (int i = 0; i < judged.size(); i++) {
            outcomes.put(judged.get(i), verdict.outcomes().get(i));
        }
    }

    /** Keeps a preview's final outcomes, and leaves open those that the ledger could serve. */
    void answerHopeless(List<ReservationRequest> judged, Ledger.Verdict preview) {
        answer(judged, preview);
        queuedFor.addAll(preview.queuedFor());
        judged.forEach(request -> {
            if (outcomes.get(request) instanceof Outcome.Changed) {
                outcomes.remove(request);
            }
        });
    }

    List<Outcome> outcomes() {
        return requests.stream()
                .map(request -> requireNonNull(outcomes.get(request)))
                .toList();
    }
}
