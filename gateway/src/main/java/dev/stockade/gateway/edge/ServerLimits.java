package dev.stockade.gateway.edge;

import java.time.Duration;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Bounds how long a caller may take to send a request. */
@Configuration(proxyBeanMethods = false)
class ServerLimits {

    @Bean
    NettyServerCustomizer slowSenders() {
        // Two minutes let a 20 MiB import through a 1.5 Mbit/s line.
        return server -> server.requestTimeout(Duration.ofMinutes(2));
    }
}
