package dev.stockade.inventory.presale;

import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.membership.Members;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** A buyer's own access to a presale. Redemptions go in batches, so that no crowd takes more than one connection. */
@RestController
class AccessEndpoints {

    record CodeForm(String code) {

        CodeForm {
            code = Code.parse(code);
        }
    }

    record Access(boolean member) {}

    private final Sales sales;
    private final Members members;
    private final Batcher<Redemptions.Request, Optional<Refusal>> batcher;

    AccessEndpoints(Sales sales, Members members, Redemptions redemptions, MeterRegistry meters) {
        this.sales = sales;
        this.members = members;
        this.batcher = new Batcher<>("code", redemptions::redeem, meters);
    }

    @PostMapping("/api/sales/{id}/access")
    Access redeem(@PathVariable String id, @RequestBody CodeForm form, Buyer buyer, Deadline deadline) {
        String saleKey = Inputs.keyOf(Inputs.id("id", id));
        var request = new Redemptions.Request(
                new Account(saleKey, buyer.id()), new Codes.Key(saleKey, Code.keyOf(form.code())));
        Optional<Refusal> refusal = batcher.submit(request, deadline);
        if (refusal.isPresent()) {
            throw refusal.get().raise();
        }
        return new Access(true);
    }

    @GetMapping("/api/sales/{id}/access")
    Access read(@PathVariable String id, Buyer buyer) {
        Sale sale = sales.getShown(Inputs.id("id", id));
        return new Access(!members.of(List.of(sale.key()), List.of(buyer.id())).isEmpty());
    }
}
