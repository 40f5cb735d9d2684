package dev.stockade.inventory;

import dev.stockade.support.RecentCheckouts;
import dev.stockade.support.sql.DryRunTables;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import({DryRunTables.class, RecentCheckouts.class})
public class InventoryService {

    public static void main(String[] args) {
        SpringApplication.run(InventoryService.class, args);
    }
}
