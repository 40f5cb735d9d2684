package dev.stockade.inventory.hold;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldSync;
import dev.stockade.support.Inputs;
import dev.stockade.support.sql.Outbox;
import dev.stockade.support.sql.Pipeline;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Each change of a hold is offered to order-service until that says it has stored it. */
@Component
public class HoldOutbox {

    /** The answer to a call carries its change, so that is offered only if the answer seems lost. */
    private static final Duration TIME_TO_STORE = Duration.ofSeconds(2);

    private final Outbox outbox;
    private final Holds holds;

    HoldOutbox(JdbcClient jdbc, Holds holds) {
        this.outbox = new Outbox(jdbc, "hold changes");
        this.holds = holds;
    }

    /** {@code pipeline} is the transaction that makes the changes. No answer carries an expiry, so that is offered at once. */
    public void add(Pipeline pipeline, List<Hold> changed) {
        changed.stream()
                .collect(Collectors.groupingBy(
                        hold -> hold.state().status() == Hold.Status.EXPIRED,
                        Collectors.toMap(HoldOutbox::keyOf, HoldOutbox::largestSize)))
                .forEach((expired, sizes) ->
                        pipeline.add(outbox.addQuery(sizes, expired ? Duration.ZERO : TIME_TO_STORE)));
    }

    List<HoldSync.Change> sync(HoldSync sync) {
        outbox.remove(sync.stored().stream()
                .map(receipt -> keyOf(receipt.id(), receipt.version()))
                .toList());
        var due = outbox.claim(sync.most(), TIME_TO_STORE).keySet().stream()
                .map(key -> key.split(" ", 2))
                .collect(Collectors.groupingBy(
                        key -> UUID.fromString(key[0]),
                        Collectors.mapping(key -> Integer.valueOf(key[1]), Collectors.toList())));
        return holds.byId(due.keySet()).stream()
                .flatMap(hold ->
                        requireNonNull(due.get(hold.id())).stream().map(version -> new HoldSync.Change(version, hold)))
                .toList();
    }

    List<HoldSync.Standing> standingOf(List<UUID> ids) {
        var found = holds.byId(ids);
        var inFlight = outbox.waitingAmong(found.stream().map(HoldOutbox::keyOf).toList());
        return found.stream()
                .map(hold -> new HoldSync.Standing(hold, inFlight.contains(keyOf(hold))))
                .toList();
    }

    private static int largestSize(Hold hold) {
        int bytes = hold.note() == null ? 0 : 3 * hold.note().length();
        for (Hold.Line line : hold.lines()) {
            bytes += Inputs.MAX_LINE_BYTES - (line.options() == null ? Inputs.MAX_OPTIONS_BYTES : 0);
        }
        return bytes;
    }

    private static String keyOf(Hold hold) {
        return keyOf(hold.id(), hold.state().version());
    }

    private static String keyOf(UUID id, int version) {
        return id + " " + version;
    }
}
