package dev.stockade.gateway.edge;

import dev.stockade.support.ByTraffic;
import dev.stockade.support.Trace;
import dev.stockade.support.Traffic;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Times each API call up to the start of its answer, under the name that the services use for theirs. */
@Component
class CallMetrics {

    private static final Logger log = LoggerFactory.getLogger("dev.stockade.calls");

    private record Series(Traffic traffic, ApiSection section, int status) {}

    private final ByTraffic<MeterRegistry> meters;
    private final Map<Series, Timer> timers = new ConcurrentHashMap<>();

    CallMetrics(MeterRegistry meters) {
        this.meters = ByTraffic.metered(meters, registry -> registry);
        // At zero from the start, so that a rate shows the first failure.
        for (ApiSection section : ApiSection.values()) {
            IntStream.of(200, 500, 503).forEach(status -> timer(Traffic.LIVE, section, status));
        }
    }

    void time(ServerWebExchange exchange, ApiSection section) {
        long start = System.nanoTime();
        exchange.getResponse().beforeCommit(() -> {
            int status = Objects.requireNonNullElse(exchange.getResponse().getStatusCode(), HttpStatus.OK)
                    .value();
            timer(Call.of(exchange).trace().traffic(), section, status)
                    .record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
            if (log.isDebugEnabled()) {
                var request = exchange.getRequest();
                Trace.under(
                        Call.of(exchange).traceId(),
                        () -> log.debug(
                                "{} {} {}",
                                request.getMethod(),
                                request.getURI().getRawPath(),
                                status));
            }
            return Mono.empty();
        });
    }

    private Timer timer(Traffic traffic, ApiSection section, int status) {
        return timers.computeIfAbsent(
                new Series(traffic, section, status),
                series -> Timer.builder("http.server.requests")
                        .tag("uri", section.prefix())
                        .tag("status", Integer.toString(status))
                        .tag("outcome", outcomeOf(HttpStatus.Series.valueOf(status)))
                        .register(meters.of(traffic)));
    }

    private static String outcomeOf(HttpStatus.Series series) {
        return series == HttpStatus.Series.SUCCESSFUL ? "SUCCESS" : series.name();
    }
}
