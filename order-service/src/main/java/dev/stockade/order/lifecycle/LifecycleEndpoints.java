package dev.stockade.order.lifecycle;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.order.store.Outcome;
import dev.stockade.support.Inputs;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.Deadline;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
record LifecycleEndpoints(OrderActions actions, OwnOrders owners, JsonMapper json) {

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

    @PostMapping("/api/orders/{id}/cancel")
    ResponseEntity<byte[]> cancelOwn(Buyer buyer, @PathVariable String id, Actor actor, Deadline deadline) {
        return answer(actions.apply(owners.require(id, buyer, deadline), new HoldCommand.Release(), actor, deadline));
    }

    @PostMapping("/api/admin/orders/{id}/cancel")
    ResponseEntity<byte[]> cancel(@PathVariable String id, Actor actor, Deadline deadline) {
        return answer(actions.apply(Inputs.opaqueId(id), new HoldCommand.Release(), actor, deadline));
    }

    @PostMapping("/api/admin/orders/{id}/extension")
    ResponseEntity<byte[]> extend(
            @PathVariable String id, Actor actor, Deadline deadline, @RequestBody ExtensionForm form) {
        return answer(actions.extend(Inputs.opaqueId(id), form.seconds(), actor, deadline)
                .forPaymentSystem(actor.name()));
    }

    @PostMapping("/api/admin/orders/{id}/refund")
    ResponseEntity<byte[]> refund(
            @PathVariable String id, Actor actor, Deadline deadline, @RequestBody RefundForm form) {
        return answer(actions.apply(Inputs.opaqueId(id), new HoldCommand.ReturnUnits(form.restock()), actor, deadline));
    }

    private ResponseEntity<byte[]> answer(Outcome outcome) {
        return outcome.toResponse(json, HttpStatus.OK);
    }
}
