package dev.stockade.inventory.reservation;

import dev.stockade.web.Trace;
import dev.stockade.web.servlet.Read;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** What order-service calls. Everything takes a list, and everything is safe to repeat. */
@RestController
@RequestMapping("/internal")
class ReservationEndpoints {

    private static final Logger log = LoggerFactory.getLogger("dev.stockade.calls");

    record Sync(List<Changes.Receipt> confirmed, int most) {}

    private final Reserver reserver;
    private final Settler settler;
    private final Changes changes;

    ReservationEndpoints(Reserver reserver, Settler settler, Changes changes) {
        this.reserver = reserver;
        this.settler = settler;
        this.changes = changes;
    }

    @PostMapping("/reservations")
    List<Outcome> reserve(@RequestBody List<ReservationRequest> requests) {
        return logged(requests, ReservationRequest::traceId, reserver.reserve(requests));
    }

    @PostMapping("/settlements")
    List<Outcome> settle(@RequestBody List<Settlement> settlements) {
        return logged(settlements, Settlement::traceId, settler.settle(settlements));
    }

    @Read
    @PostMapping("/reservation-lookups")
    List<Changes.Standing> lookUp(@RequestBody List<UUID> ids) {
        return changes.standingOf(ids);
    }

    @PostMapping("/changes")
    List<Changes.Change> sync(@RequestBody Sync sync) {
        if (!sync.confirmed().isEmpty()) {
            changes.confirm(sync.confirmed());
        }
        return changes.offer(sync.most());
    }

    private static <T> List<Outcome> logged(
            List<T> batch, Function<T, @Nullable String> traceId, List<Outcome> outcomes) {
        for (int i = 0; log.isDebugEnabled() && i < batch.size(); i++) {
            String summary = outcomes.get(i) instanceof Outcome.Refused refused
                    ? refused.refusal().code().name()
                    : "done";
            String batchId = Trace.current();
            Trace.under(traceId.apply(batch.get(i)), () -> log.debug("In batch {}: {}", batchId, summary));
        }
        return outcomes;
    }
}
