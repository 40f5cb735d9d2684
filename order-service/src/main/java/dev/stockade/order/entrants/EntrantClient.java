package dev.stockade.order.entrants;

import dev.stockade.contracts.Entrant;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import java.util.List;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** inventory-service's places, as staff see and change them. Every call is safe to send twice. */
@FeignClient(name = "inventory", contextId = "entrants")
public interface EntrantClient {

    @GetMapping("/internal/sale-exists")
    boolean exists(@RequestParam String saleKey);

    @PostMapping("/internal/entrants")
    List<Entrant> list(Entrant.Range range);

    @PostMapping("/internal/entrant-ids")
    List<String> ids(Entrant.Range range);

    @PostMapping("/internal/entrant-lookups")
    List<Entrant> lookUp(Entrant.Selection selection);

    @PostMapping("/internal/place-removals")
    List<String> remove(Entrant.Selection selection);

    @PostMapping("/internal/place-restorations")
    void restore(Entrant.Selection selection);

    /** Refuses an id that no sale has. */
    default String keyOfSale(String id) {
        String key = Inputs.keyOf(Inputs.id("The sale's id", id));
        if (!exists(key)) {
            throw Refusal.unknownSale(id).raise();
        }
        return key;
    }
}
