package dev.stockade.order.access;

import dev.stockade.contracts.BlockList;
import dev.stockade.order.inventory.InventoryClient;
import dev.stockade.support.Loop;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Keeps inventory-service's copy of the blocked buyers up to date. */
@Configuration(proxyBeanMethods = false)
class BlockListSync {

    /** The version is read first, so a list that is overtaken on its way is found stale and sent again. */
    @Bean
    Loop blockListLoop(AccessChanges changes, BlockedBuyers blocks, InventoryClient inventory) {
        return Loop.every("block-list", Duration.ofMillis(500), () -> {
            String version = changes.version();
            if (!inventory.hasBlockList(version)) {
                inventory.replace(new BlockList(version, blocks.ids()));
            }
        });
    }
}
