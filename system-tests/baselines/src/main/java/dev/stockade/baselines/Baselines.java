package dev.stockade.baselines;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cloud.openfeign.EnableFeignClients;

/** The benchmark starts this twice: as the textbook's order service, and as the stock service that it calls. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableFeignClients
public class Baselines {

    public static void main(String[] args) {
        SpringApplication.run(Baselines.class, args);
    }
}
