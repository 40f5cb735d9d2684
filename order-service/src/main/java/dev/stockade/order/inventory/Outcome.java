package dev.stockade.order.inventory;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.stockade.web.Refusal;
import dev.stockade.web.Trace;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** The ledger's answer to one request of a batch. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(Outcome.Changed.class),
    @JsonSubTypes.Type(Outcome.Repeated.class),
    @JsonSubTypes.Type(Outcome.Refused.class)
})
@JsonIgnoreProperties(ignoreUnknown = true)
public sealed interface Outcome {

    sealed interface Accepted extends Outcome {
        Reservation reservation();
    }

    /** This request made or changed the reservation. */
    record Changed(Reservation reservation) implements Accepted {}

    /** An earlier request had done so already. */
    record Repeated(Reservation reservation) implements Accepted {}

    record Refused(Refusal refusal) implements Outcome {}

    /** A value, not an exception: after the sell-out, nearly every answer is a refusal. */
    default ResponseEntity<?> toResponse(HttpStatus accepted) {
        return this instanceof Accepted outcome
                ? ResponseEntity.status(accepted)
                        .contentType(MediaType.APPLICATION_JSON)
                        .body(outcome.reservation().toOrder())
                : ((Refused) this).refusal().toResponse(Trace.current());
    }
}
