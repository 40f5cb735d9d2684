package dev.stockade.gateway.routing;

import dev.stockade.support.InternalHeaders;
import dev.stockade.support.ProcessSettings;
import java.time.Duration;
import org.springframework.cloud.client.loadbalancer.reactive.LoadBalancedExchangeFilterFunction;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.netty.http.client.HttpClient;

/** For the gateway's own calls, to "http://inventory" and "http://order". */
@Configuration(proxyBeanMethods = false)
class ServiceClient {

    /** A page of 500 products at their longest. */
    private static final int MAX_ANSWER_BYTES = 8 * 1024 * 1024;

    @Bean
    WebClient services(HttpClient routesClient, LoadBalancedExchangeFilterFunction balancer, ProcessSettings settings) {
        return WebClient.builder()
                .clientConnector(new ReactorClientHttpConnector(routesClient.responseTimeout(Duration.ofSeconds(2))))
                .codecs(codecs -> codecs.defaultCodecs().maxInMemorySize(MAX_ANSWER_BYTES))
                .defaultHeader(
                        InternalHeaders.CREDENTIAL, settings.internalToken().reveal())
                .filter(balancer)
                .build();
    }
}
