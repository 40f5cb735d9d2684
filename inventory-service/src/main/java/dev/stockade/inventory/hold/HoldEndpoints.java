package dev.stockade.inventory.hold;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldSync;
import dev.stockade.support.Trace;
import dev.stockade.support.servlet.Read;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** What order-service calls about holds that exist. Everything takes a list, and everything is safe to repeat. */
@RestController
@RequestMapping("/internal")
public record HoldEndpoints(HoldCommands commands, HoldOutbox outbox) {

    private static final Logger log = LoggerFactory.getLogger("dev.stockade.calls");

    @PostMapping("/hold-commands")
    List<HoldOutcome> apply(@RequestBody List<HoldCommand> batch) {
        return logged(batch, HoldCommand::traceId, commands.apply(batch));
    }

    @Read
    @PostMapping("/hold-lookups")
    List<HoldSync.Standing> lookUp(@RequestBody List<UUID> ids) {
        return outbox.standingOf(ids);
    }

    @PostMapping("/hold-changes")
    List<HoldSync.Change> sync(@RequestBody HoldSync sync) {
        return outbox.sync(sync);
    }

    /** Names the batch under each request's own trace id. */
    public static <T> List<HoldOutcome> logged(
            List<T> batch, Function<T, @Nullable String> traceId, List<HoldOutcome> outcomes) {
        for (int i = 0; log.isDebugEnabled() && i < batch.size(); i++) {
            String summary = outcomes.get(i) instanceof HoldOutcome.Refused refused
                    ? refused.refusal().code().name()
                    : "done";
            String batchId = Trace.current();
            Trace.under(traceId.apply(batch.get(i)), () -> log.debug("In batch {}: {}", batchId, summary));
        }
        return outcomes;
    }
}
