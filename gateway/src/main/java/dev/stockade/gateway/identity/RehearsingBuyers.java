package dev.stockade.gateway.identity;

import dev.stockade.support.Loop;
import dev.stockade.support.ProcessSettings;
import dev.stockade.support.Rehearsal;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;

/** Each of the rehearsal's buyers brings a token that the gateway has not seen, as a crowd's do. */
@Configuration(proxyBeanMethods = false)
class RehearsingBuyers {

    @Bean
    Loop rehearsal(ProcessSettings settings, Environment environment, MeterRegistry meters, Tokens tokens) {
        return Rehearsal.loop(
                settings,
                environment,
                meters,
                buyerId -> Map.of(
                        HttpHeaders.AUTHORIZATION,
                        "Bearer " + tokens.issue(buyerId).token()));
    }
}
