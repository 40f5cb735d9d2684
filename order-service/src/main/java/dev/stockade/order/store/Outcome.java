package dev.stockade.order.store;

import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import dev.stockade.support.servlet.Actor;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import tools.jackson.databind.json.JsonMapper;

/** A refusal is a value, not an exception, since after the sell-out nearly every answer is one. */
public sealed interface Outcome {

    record Accepted(Order order) implements Outcome {}

    record Refused(Refusal refusal) implements Outcome {}

    /** Payments and extensions are a payment system's calls, and its key is shown no address. */
    default Outcome forPaymentSystem(String actor) {
        return this instanceof Accepted accepted && accepted.order().delivery() != null && Actor.isKey(actor)
                ? new Accepted(accepted.order().withoutDelivery())
                : this;
    }

    /** The JSON is made first so that its length is known: an answer in chunks costs each hop a second write. */
    default ResponseEntity<byte[]> toResponse(JsonMapper json, HttpStatus whenAccepted) {
        if (this instanceof Accepted accepted) {
            return ResponseEntity.status(whenAccepted)
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(json.writeValueAsBytes(accepted.order()));
        }
        var problem = ((Refused) this).refusal().toResponse(Trace.current());
        return new ResponseEntity<>(
                json.writeValueAsBytes(problem.getBody()), problem.getHeaders(), problem.getStatusCode());
    }
}
