package dev.stockade.order.checkout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.support.InternalHeaders;
import dev.stockade.support.Loop;
import dev.stockade.support.ProcessSettings;
import dev.stockade.support.Rehearsal;
import dev.stockade.support.Trace;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URLEncoder;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** An instance that is added later than the gateways misses their rehearsals, so it holds its own. */
@Configuration(proxyBeanMethods = false)
class RehearsingBuyers {

    private static final long TIME_TO_ANSWER_MILLIS = 4_000;

    @Bean
    Loop rehearsal(ProcessSettings settings, Environment environment, MeterRegistry meters) {
        return Rehearsal.loop(
                settings,
                environment,
                meters,
                buyerId -> Map.of(
                        InternalHeaders.CREDENTIAL, settings.internalToken().reveal(),
                        Trace.PARENT, Trace.start().parent(),
                        InternalHeaders.BUYER, URLEncoder.encode(buyerId, UTF_8),
                        InternalHeaders.DEADLINE, Long.toString(System.currentTimeMillis() + TIME_TO_ANSWER_MILLIS)));
    }
}
