package dev.stockade.inventory.catalog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stockade.contracts.Place;
import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules for a group of products, as they stood when the database's clock read {@code readAt}. */
public record Sale(
        String id,
        String name,
        @Nullable Instant opensAt,
        @Nullable Instant closesAt,
        @Nullable Integer limitPerBuyer,
        @Nullable Integer maxUnpaidOrders,
        int holdSeconds,
        @Nullable WaitingRoom waitingRoom,
        boolean paused,
        boolean ships,
        Visibility visibility,
        @Nullable Instant presaleOpensAt,
        boolean challenge,
        @JsonIgnore int presaleRound,
        @JsonIgnore long editVersion,
        @JsonIgnore long rankFloor,
        @JsonIgnore Instant checkoutSeenAt,
        @JsonIgnore Instant readAt) {

    public static final int MAX_OPEN_HOLDS = 500;

    /** What {@code rankFloor} rises by when an opening is taken back. The waiting room's {@code Draw} lays them out. */
    public static final long RANKS_PER_OPENING = 1L << 52;

    /** Heartbeats come twice a second from each gateway. */
    public static final Duration LONGEST_SILENCE = Duration.ofSeconds(3);

    public enum State {
        UPCOMING,
        OPEN,
        PAUSED,
        CLOSED
    }

    public enum Visibility {
        LISTED,
        UNLISTED,
        ARCHIVED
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
        return stateFor(false);
    }

    /** A member is a buyer who has redeemed one of its codes. */
    public State stateFor(boolean member) {
        if (closesAt != null && !readAt.isBefore(closesAt)) {
            return State.CLOSED;
        }
        if (paused) {
            return State.PAUSED;
        }
        return hasOpenedFor(member) ? State.OPEN : State.UPCOMING;
    }

    /** Whether the edit that made this of {@code before} lets someone use a turn who could not. */
    boolean resumes(Sale before) {
        return (before.paused && !paused)
                || (before.waitingRoom == null && waitingRoom != null)
                || Stream.of(true, false)
                        .anyMatch(member -> before.stateFor(member) != State.OPEN && stateFor(member) == State.OPEN);
    }

    /** The same rules, at another time. */
    public Sale at(Instant time) {
        return new Sale(
                id,
                name,
                opensAt,
                closesAt,
                limitPerBuyer,
                maxUnpaidOrders,
                holdSeconds,
                waitingRoom,
                paused,
                ships,
                visibility,
                presaleOpensAt,
                challenge,
                presaleRound,
                editVersion,
                rankFloor,
                checkoutSeenAt,
                time);
    }

    /** Whether buyers who have its address can see it. */
    @JsonIgnore
    public boolean isShown() {
        return visibility != Visibility.ARCHIVED;
    }

    public @Nullable Instant openingFor(boolean member) {
        return member && presaleOpensAt != null ? presaleOpensAt : opensAt;
    }

    public boolean hasOpenedFor(boolean member) {
        Instant opening = openingFor(member);
        return opening == null || !readAt.isBefore(opening);
    }

    /** While only members may order. */
    public boolean inPresale() {
        return hasOpenedFor(true) && !hasOpenedFor(false);
    }

    public Optional<Refusal> refusalUnlessPassed(boolean hasPass, String sku) {
        return challenge && !hasPass
                ? Optional.of(ErrorCode.CHALLENGE_NEEDED.because(
                        "Solve the challenge at /api/sales/" + id + "/challenge, and send its pass as Stockade-Pass.",
                        sku))
                : Optional.empty();
    }

    public Optional<Refusal> refusalUnlessOpen(boolean member, String sku) {
        return switch (stateFor(member)) {
            case OPEN -> Optional.empty();
            case UPCOMING ->
                Optional.of(ErrorCode.SALE_NOT_OPEN.because("The sale opens at " + openingFor(member) + ".", sku));
            case PAUSED -> Optional.of(ErrorCode.SALE_PAUSED.because("The sale is paused. Try again later.", sku));
            case CLOSED -> Optional.of(ErrorCode.SALE_CLOSED.because("The sale closed at " + closesAt + ".", sku));
        };
    }

    public Optional<Refusal> refusalWhenClosed(String sku) {
        return state() == State.CLOSED ? refusalUnlessOpen(false, sku) : Optional.empty();
    }

    /** True while no buyer can reach the checkout, which a waiting room takes for a pause. */
    public boolean checkoutIsDown() {
        return readAt.isAfter(checkoutSeenAt.plus(LONGEST_SILENCE));
    }

    /** A turn does not run out during a pause, nor while the checkout is down. */
    public boolean isTurn(Place place) {
        Instant now = checkoutIsDown() ? checkoutSeenAt : readAt;
        return place.state() == Place.State.ADMITTED && (paused || now.isBefore(requireNonNull(place.turnEndsAt())));
    }

    /** How many more units a buyer who has these may order. */
    public long allowance(long has) {
        return limitPerBuyer == null ? Long.MAX_VALUE : limitPerBuyer - has;
    }

    public Optional<Refusal> refusalOverUnpaid(BuyerUnits.Tally buyer, String sku) {
        if (maxUnpaidOrders != null && buyer.unpaid() >= maxUnpaidOrders) {
            return Optional.of(ErrorCode.TOO_MANY_UNPAID.because(
                    "You have cancelled, or let expire, " + buyer.unpaid()
                            + " of this sale's orders in the last hour. Try again later.",
                    sku));
        }
        return buyer.openHolds() < MAX_OPEN_HOLDS
                ? Optional.empty()
                : Optional.of(ErrorCode.TOO_MANY_UNPAID.because(
                        "You have " + MAX_OPEN_HOLDS + " unpaid orders in this sale. Pay for one first.", sku));
    }

    public Optional<Refusal> refusalOverLimit(long has, long asked, String sku) {
        if (asked <= allowance(has)) {
            return Optional.empty();
        }
        return Optional.of(ErrorCode.LIMIT_EXCEEDED.because(
                "This sale allows " + limitPerBuyer + " per buyer, and you have " + has + ".", sku));
    }
}
