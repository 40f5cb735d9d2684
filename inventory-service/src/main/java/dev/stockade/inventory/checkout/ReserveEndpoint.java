package dev.stockade.inventory.checkout;

import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.inventory.hold.HoldEndpoints;
import dev.stockade.support.RecentCheckouts;
import dev.stockade.support.Traffic;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ReserveEndpoint(Reserver reserver, RecentCheckouts checkouts) {

    @PostMapping("/internal/holds")
    List<HoldOutcome> reserve(@RequestBody List<HoldRequest> requests) {
        checkouts.note(Traffic.current());
        return HoldEndpoints.logged(requests, HoldRequest::traceId, reserver.reserve(requests));
    }
}
