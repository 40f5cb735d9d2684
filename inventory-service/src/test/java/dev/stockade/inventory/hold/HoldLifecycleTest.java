package dev.stockade.inventory.hold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldCommand;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class HoldLifecycleTest {

    private static final int UNITS = 3;

    record Step(HoldCommand command, int secondsLater) {}

    @Provide
    Arbitrary<List<Step>> histories() {
        var actions = Arbitraries.<HoldCommand.Action>of(
                new HoldCommand.Extend(5),
                new HoldCommand.Confirm(),
                new HoldCommand.ConfirmProvisionally(),
                new HoldCommand.Withdraw(),
                new HoldCommand.Release(),
                new HoldCommand.ReturnUnits(true),
                new HoldCommand.ReturnUnits(false));
        return Combinators.combine(
                        actions,
                        Arbitraries.of("buyer", "operator"),
                        Arbitraries.integers().between(0, 6))
                .as((action, by, later) -> new Step(new HoldCommand(new UUID(0, 0), action, by, null), later))
                .list()
                .ofMaxSize(8);
    }

    @Property(seed = "1")
    void aHoldOnlyMovesForwardAndItsMovementsExplainItsState(
            @ForAll("histories") List<Step> history, @ForAll boolean free) {
        Instant now = Instant.EPOCH;
        var line = new Hold.Line("cap", "Cap", null, free ? 0 : 1, UNITS, "drop", null, null);
        var hold = new Hold(
                new UUID(0, 0),
                "b",
                "f",
                null,
                List.of(line),
                line.price(),
                "USD",
                null,
                now,
                HoldLifecycle.firstState(free, now, 10));
        var effects = new HoldEffects();
        effects.addNew(hold);
        for (Step step : history) {
            now = now.plusSeconds(step.secondsLater());
            hold = advance(hold, HoldLifecycle.at(hold.state(), now), effects);
            Hold.State before = hold.state();
            hold = advance(hold, HoldLifecycle.after(before, step.command(), now), effects);

            assertThat(HoldLifecycle.after(hold.state(), step.command(), now))
                    .as("a repeat")
                    .isEqualTo(hold.state());
            if (before.status() == Hold.Status.HELD
                    && before.confirmed() != null
                    && !before.confirmed().by().equals(step.command().by())) {
                assertThat(HoldLifecycle.at(hold.state(), Instant.MAX))
                        .as("confirmed provisionally by another")
                        .isEqualTo(before);
            }
            if (before.confirmed() == null && hold.state().confirmed() != null) {
                assertThat(now).as("confirmed in time").isBefore(before.expiresAt());
            }
            if (before.confirmed() == null
                    && before.extended() != null
                    && step.command().by().equals("buyer")
                    && before.status() == Hold.Status.HELD) {
                assertThat(hold.state().status()).isNotEqualTo(Hold.Status.RELEASED);
            }
        }

        Hold.State end = hold.state();
        assertThat(end.expiresAt().getEpochSecond()).isEqualTo(end.extended() == null ? 10 : 15);
        assertThat(effects.movements().stream()
                        .map(movement -> movement.kind().name())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(
                        switch (end.status()) {
                            case HELD -> "HELD";
                            case CONFIRMED -> "HELD SOLD";
                            case RELEASED -> "HELD CANCELLED";
                            case EXPIRED -> "HELD EXPIRED";
                            case RETURNED -> end.restocked() ? "HELD SOLD RESTOCKED" : "HELD SOLD WRITTEN_OFF";
                        });
        var tally = effects.tallies().values().iterator().next();
        assertThat(tally.units()).isEqualTo(end.closed() == null ? UNITS : 0);
        assertThat(tally.openHolds()).isEqualTo(end.status() == Hold.Status.HELD ? 1 : 0);
    }

    private static Hold advance(Hold hold, Hold.State next, HoldEffects effects) {
        if (!next.equals(hold.state())) {
            assertThat(next.version()).isEqualTo(hold.state().version() + 1);
            effects.addChange(hold.with(next));
        }
        return hold.with(next);
    }
}
