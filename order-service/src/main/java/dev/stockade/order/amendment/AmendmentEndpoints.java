package dev.stockade.order.amendment;

import dev.stockade.contracts.HoldAmendment;
import dev.stockade.support.Inputs;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.IdempotencyKey;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
record AmendmentEndpoints(OrderAmender amender, JsonMapper json) {
    @PostMapping("/api/admin/orders/{id}/refunds")
    ResponseEntity<byte[]> refund(
            @PathVariable String id, IdempotencyKey key, @RequestBody RefundForm form, Actor actor) {
        return amender.refund(Inputs.opaqueId(id), key, form, actor).toResponse(json, HttpStatus.OK);
    }

    @PostMapping("/api/admin/orders/{id}/exchanges")
    ResponseEntity<byte[]> exchange(
            @PathVariable String id, IdempotencyKey key, @RequestBody HoldAmendment.Exchange exchange, Actor actor) {
        return amender.exchange(Inputs.opaqueId(id), key, exchange, actor).toResponse(json, HttpStatus.OK);
    }
}
