package dev.stockade.inventory.dryrun;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.contracts.DryRunPlan;
import dev.stockade.contracts.DryRunProgress;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A dry run as the API shows it. {@code seconds} leaves out the time in which it gave way. */
record DryRun(
        UUID id,
        @JsonIgnore @Nullable String saleKey,
        DryRunPlan.Cause cause,
        DryRunProgress.State state,
        int buyers,
        int ordered,
        int refused,
        double seconds,
        @Nullable String detail,
        Instant startedAt) {}
