package dev.stockade.order.dryrun;

import dev.stockade.contracts.DryRunClaim;
import dev.stockade.contracts.DryRunPlan;
import dev.stockade.contracts.DryRunProgress;
import java.util.List;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.PostMapping;

@FeignClient(name = "inventory", contextId = "dry-runs", path = "/internal/dry-runs")
interface DryRunClient {
    /** At most one. */
    @PostMapping("/claims")
    List<DryRunPlan> claim(DryRunClaim claim);

    @PostMapping("/reports")
    DryRunProgress.Reply report(DryRunProgress progress);
}
