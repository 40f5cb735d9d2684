package dev.stockade.order;

import dev.stockade.support.RecentCheckouts;
import dev.stockade.support.sql.DryRunTables;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cloud.openfeign.EnableFeignClients;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@EnableFeignClients
@Import({DryRunTables.class, RecentCheckouts.class})
public class OrderService {

    public static void main(String[] args) {
        SpringApplication.run(OrderService.class, args);
    }
}
