package dev.stockade.contracts;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Safe to repeat. A command that the hold's state does not allow leaves it unchanged, and the caller reads why from that state. */
public record HoldCommand(
        UUID id, Action action, String by, @Nullable String traceId) {

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
    public sealed interface Action {}

    public record Extend(int seconds) implements Action {}

    /** Lengthens a hold, any number of times, and leaves its buyer free to release it. */
    public record KeepUntil(Instant time) implements Action {}

    /** The hold then neither lapses nor obeys anyone else, until the same {@code by} confirms it or withdraws. */
    public record ConfirmProvisionally() implements Action {}

    /** Releases a hold that the same {@code by} has confirmed provisionally. */
    public record Withdraw() implements Action {}

    public record Confirm() implements Action {}

    public record Release() implements Action {}

    public record ReturnUnits(boolean restock) implements Action {}
}
