package dev.stockade.gateway.routing;

import dev.stockade.gateway.support.ServiceCalls;
import dev.stockade.support.InternalHeaders;
import dev.stockade.support.ProcessSettings;
import java.time.Duration;
import org.springframework.cloud.client.loadbalancer.reactive.LoadBalancedExchangeFilterFunction;
import org.springframework.cloud.gateway.config.HttpClientCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.LoopResources;

/** For the gateway's own calls, to "http://inventory" and "http://order". */
@Configuration(proxyBeanMethods = false)
class ServiceClient {

    /** A page of 500 products at their longest. */
    private static final int MAX_ANSWER_BYTES = 8 * 1024 * 1024;

    /** A thread of their own, since each step of a batch would otherwise wait behind a crowd's sockets. */
    @Bean(destroyMethod = "dispose")
    LoopResources serviceCallLoop() {
        return LoopResources.create("service-calls", 1, true);
    }

    /** For an address that keeps its name. Reactor would remember it for as long as DNS says, which under Docker is ten minutes. */
    @Bean
    HttpClientCustomizer shortDnsCache() {
        return client -> client.resolver(dns -> dns.cacheMaxTimeToLive(Duration.ofSeconds(1)));
    }

    @Bean
    WebClient services(
            HttpClient routesClient,
            LoopResources loop,
            LoadBalancedExchangeFilterFunction balancer,
            ProcessSettings settings) {
        return WebClient.builder()
                .clientConnector(new ReactorClientHttpConnector(routesClient.runOn(loop)))
                .codecs(codecs -> codecs.defaultCodecs().maxInMemorySize(MAX_ANSWER_BYTES))
                .defaultHeader(
                        InternalHeaders.CREDENTIAL, settings.internalToken().reveal())
                .filter(balancer)
                .filter(ServiceCalls::withItsPatience)
                .build();
    }
}
