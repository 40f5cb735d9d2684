package dev.stockade.contracts;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.stockade.support.Refusal;

/** The ledger's answer to one request or command of a batch. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(HoldOutcome.Changed.class),
    @JsonSubTypes.Type(HoldOutcome.Unchanged.class),
    @JsonSubTypes.Type(HoldOutcome.Refused.class)
})
public sealed interface HoldOutcome {

    sealed interface Found extends HoldOutcome {
        Hold hold();
    }

    /** This call made the hold, or changed it. */
    record Changed(Hold hold) implements Found {}

    record Unchanged(Hold hold) implements Found {}

    record Refused(Refusal refusal) implements HoldOutcome {}
}
