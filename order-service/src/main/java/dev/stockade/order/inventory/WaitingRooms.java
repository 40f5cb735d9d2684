package dev.stockade.order.inventory;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;

/** What inventory-service's waiting rooms need to hear from this service. */
@FeignClient(name = "inventory", contextId = "waiting-rooms")
public interface WaitingRooms {

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Version(String version) {}

    record BlockList(String version, List<String> buyerIds) {}

    @PostMapping("/internal/heartbeats")
    void heartbeat();

    @GetMapping("/internal/block-list")
    Version blockListVersion();

    @PutMapping("/internal/block-list")
    void replace(BlockList list);
}
