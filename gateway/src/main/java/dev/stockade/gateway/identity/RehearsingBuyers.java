package dev.stockade.gateway.identity;

import dev.stockade.web.Loop;
import dev.stockade.web.ProcessSettings;
import dev.stockade.web.Rehearsal;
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
