package dev.stockade.gateway;

import dev.stockade.gateway.support.Settings;
import dev.stockade.support.RecentCheckouts;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Import;
import reactor.netty.ReactorNetty;

@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(Settings.class)
@Import(RecentCheckouts.class)
public class Gateway {

    public static void main(String[] args) {
        // A thread that only accepts. A loop that also serves calls takes one connection in each pass, which leaves
        // a crowd waiting for seconds in the kernel's queue, where it can be neither served nor refused.
        System.setProperty(ReactorNetty.IO_SELECT_COUNT, "1");
        SpringApplication.run(Gateway.class, args);
    }
}
