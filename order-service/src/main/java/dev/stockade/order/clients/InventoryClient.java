package dev.stockade.order.clients;

import dev.stockade.contracts.BlockList;
import dev.stockade.contracts.HoldAmendment;
import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.contracts.HoldSync;
import dev.stockade.contracts.ListingStock;
import dev.stockade.contracts.OpenTurns;
import dev.stockade.contracts.SaleStock;
import dev.stockade.contracts.ShopProfile;
import dev.stockade.support.Page;
import dev.stockade.support.sql.ChangeCursor;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** A list of requests or commands gets a list of outcomes in the same order. Every call is safe to send twice. */
@FeignClient("inventory")
public interface InventoryClient {

    @PostMapping("/internal/holds")
    List<HoldOutcome> reserve(List<HoldRequest> requests);

    @PostMapping("/internal/hold-commands")
    List<HoldOutcome> apply(List<HoldCommand> commands);

    @PostMapping("/internal/hold-amendments")
    HoldOutcome amend(HoldAmendment amendment);

    @PostMapping("/internal/hold-lookups")
    List<HoldSync.Standing> lookUp(Collection<UUID> ids);

    @PostMapping("/internal/hold-changes")
    List<HoldSync.Change> sync(HoldSync sync);

    /** Empty if there is no such sale. */
    @GetMapping("/internal/sale-stock")
    List<SaleStock> stockOf(@RequestParam String sale);

    /** One page, or none if there is no such sale. */
    @GetMapping("/internal/listing-stock")
    List<Page<ListingStock>> listingsOf(
            @RequestParam String sale,
            @RequestParam(required = false) @Nullable String cursor,
            @RequestParam int limit);

    @PostMapping("/internal/heartbeats")
    void heartbeat();

    @GetMapping("/internal/block-list")
    boolean hasBlockList(@RequestParam String version);

    @PutMapping("/internal/block-list")
    void replace(BlockList list);

    @PostMapping("/internal/open-turns")
    OpenTurns turnsAfter(ChangeCursor cursor);

    @GetMapping("/api/shop")
    ShopProfile shop();
}
