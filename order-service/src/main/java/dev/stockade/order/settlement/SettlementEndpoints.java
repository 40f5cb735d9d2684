package dev.stockade.order.settlement;

import dev.stockade.order.inventory.Inventory;
import dev.stockade.web.Inputs;
import dev.stockade.web.servlet.Actor;
import dev.stockade.web.servlet.Buyer;
import dev.stockade.web.servlet.Deadline;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class SettlementEndpoints {

    record PaymentForm(String reference, Long amount) {
        PaymentForm {
            Inputs.text("reference", reference, Inputs.MAX_NAME_LENGTH);
            Inputs.within("amount", amount, 0, Inputs.MAX_ORDER_TOTAL);
        }
    }

    record RefundForm(Boolean restock) {
        RefundForm {
            Inputs.required("restock", restock);
        }
    }

    record ExtensionForm(Integer seconds) {
        ExtensionForm {
            Inputs.within("seconds", seconds, 1, 1_800);
        }
    }

    record FulfilmentForm(String reference) {
        FulfilmentForm {
            Inputs.text("reference", reference, Inputs.MAX_NAME_LENGTH);
        }
    }

    private final Settlements settlements;

    SettlementEndpoints(Settlements settlements) {
        this.settlements = settlements;
    }

    @PostMapping("/api/orders/{id}/cancel")
    ResponseEntity<byte[]> cancelOwn(Buyer buyer, @PathVariable String id, Actor actor, Deadline deadline) {
        return settlements.settle(id, buyer, actor, new Inventory.Cancel(), deadline);
    }

    @PostMapping("/api/admin/orders/{id}/cancel")
    ResponseEntity<byte[]> cancel(@PathVariable String id, Actor actor, Deadline deadline) {
        return settlements.settle(id, null, actor, new Inventory.Cancel(), deadline);
    }

    @PostMapping("/api/admin/orders/{id}/payment")
    ResponseEntity<byte[]> pay(@PathVariable String id, Actor actor, Deadline deadline, @RequestBody PaymentForm form) {
        return settlements.settle(id, null, actor, new Inventory.Pay(form.reference(), form.amount()), deadline);
    }

    @PostMapping("/api/admin/orders/{id}/extension")
    ResponseEntity<byte[]> extend(
            @PathVariable String id, Actor actor, Deadline deadline, @RequestBody ExtensionForm form) {
        return settlements.settle(id, null, actor, new Inventory.Extend(form.seconds()), deadline);
    }

    @PostMapping("/api/admin/orders/{id}/fulfilment")
    ResponseEntity<byte[]> fulfil(
            @PathVariable String id, Actor actor, Deadline deadline, @RequestBody FulfilmentForm form) {
        return settlements.settle(id, null, actor, new Inventory.Fulfil(form.reference()), deadline);
    }

    @PostMapping("/api/admin/orders/{id}/refund")
    ResponseEntity<byte[]> refund(
            @PathVariable String id, Actor actor, Deadline deadline, @RequestBody RefundForm form) {
        return settlements.settle(id, null, actor, new Inventory.Refund(form.restock()), deadline);
    }
}
