package dev.stockade.inventory.reservation;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.stockade.web.Refusal;

/** The answer to one request of a batch. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
sealed interface Outcome {

    /** This request changed the reservation, or made it. */
    record Changed(Reservation reservation) implements Outcome {}

    /** An earlier request had done so already. */
    record Repeated(Reservation reservation) implements Outcome {}

    record Refused(Refusal refusal) implements Outcome {}
}
