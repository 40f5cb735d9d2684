package dev.stockade.contracts;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Safe to repeat. A command that the hold's state does not allow leaves it unchanged, and the caller reads why from that state. */
public record HoldCommand(
        UUID id, Action action, String by, @Nullable String traceId) {

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
    public sealed interface Action {}

    public record Extend(int seconds) implements Action {}

    public record Confirm() implements Action {}

    public record Release() implements Action {}

    public record ReturnUnits(boolean restock) implements Action {}
}
