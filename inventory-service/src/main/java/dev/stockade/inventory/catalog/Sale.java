package dev.stockade.inventory.catalog;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stockade.web.Inputs;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The rules for a group of products, as they stood when the database's clock read {@code readAt}. */
public record Sale(
        String id,
        String name,
        @Nullable Instant opensAt,
        @Nullable Instant closesAt,
        @Nullable Integer limitPerBuyer,
        int holdSeconds,
        boolean paused,
        @JsonIgnore long editVersion,
        @JsonIgnore Instant readAt) {

    public enum State {
        UPCOMING,
        OPEN,
        PAUSED,
        CLOSED
    }

    public String key() {
        return Inputs.keyOf(id);
    }

    @JsonProperty
    public State state() {
        if (closesAt != null && !readAt.isBefore(closesAt)) {
            return State.CLOSED;
        }
        if (paused) {
            return State.PAUSED;
        }
        return opensAt != null && readAt.isBefore(opensAt) ? State.UPCOMING : State.OPEN;
    }
}
