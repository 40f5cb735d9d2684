package dev.stockade.order.inventory;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.stockade.web.Refusal;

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
}
