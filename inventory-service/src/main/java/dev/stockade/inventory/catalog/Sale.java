package dev.stockade.inventory.catalog;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stockade.web.Code;
import dev.stockade.web.Inputs;
import dev.stockade.web.Refusal;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules for a group of products, as they stood when the database's clock read {@code readAt}. */
public record Sale(
        String id,
        String name,
        @Nullable Instant opensAt,
        @Nullable Instant closesAt,
        @Nullable Integer limitPerBuyer,
        int holdSeconds,
        @Nullable WaitingRoom waitingRoom,
        boolean paused,
        @JsonIgnore long editVersion,
        @JsonIgnore Instant readAt) {

    public enum State {
        UPCOMING,
        OPEN,
        PAUSED,
        CLOSED
    }

    public record WaitingRoom(Integer turnSeconds) {
        public WaitingRoom {
            Inputs.within("waitingRoom.turnSeconds", turnSeconds, 1, 3_600);
        }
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
        return hasOpened() ? State.OPEN : State.UPCOMING;
    }

    public boolean hasOpened() {
        return opensAt == null || !readAt.isBefore(opensAt);
    }

    public Optional<Refusal> refusalUnlessOpen(String sku) {
        return switch (state()) {
            case OPEN -> Optional.empty();
            case UPCOMING -> Optional.of(Code.SALE_NOT_OPEN.because("The sale opens at " + opensAt + ".", sku));
            case PAUSED -> Optional.of(Code.SALE_PAUSED.because("The sale is paused. Try again later.", sku));
            case CLOSED -> Optional.of(Code.SALE_CLOSED.because("The sale closed at " + closesAt + ".", sku));
        };
    }

    public Optional<Refusal> refusalWhenClosed(String sku) {
        return state() == State.CLOSED ? refusalUnlessOpen(sku) : Optional.empty();
    }

    public boolean allows(long units) {
        return limitPerBuyer == null || units <= limitPerBuyer;
    }

    public Optional<Refusal> refusalOverLimit(long has, long asked, String sku) {
        if (allows(has + asked)) {
            return Optional.empty();
        }
        return Optional.of(Code.LIMIT_EXCEEDED.because(
                "This sale allows " + limitPerBuyer + " per buyer, and you have " + has + ".", sku));
    }
}
