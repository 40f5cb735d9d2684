package dev.stockade.support;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;

/**
 * One of something for each kind of traffic. Code that looks its own up has no branch on the kind, which the JIT would
 * compile out during a dry run, and have to compile again at the opening.
 */
public final class ByTraffic<T> {
    private final Map<Traffic, T> values = new EnumMap<>(Traffic.class);

    public ByTraffic(Function<Traffic, T> maker) {
        for (Traffic traffic : Traffic.values()) {
            values.put(traffic, maker.apply(traffic));
        }
    }

    /** A dry run's meters are in a registry that nobody scrapes. */
    public static <T> ByTraffic<T> metered(MeterRegistry live, Function<MeterRegistry, T> maker) {
        return new ByTraffic<>(traffic ->
                maker.apply(traffic == Traffic.LIVE ? live : new PrometheusMeterRegistry(PrometheusConfig.DEFAULT)));
    }

    public static ByTraffic<Counter> counter(MeterRegistry live, Counter.Builder counter) {
        return metered(live, counter::register);
    }

    public T of(Traffic traffic) {
        return requireNonNull(values.get(traffic));
    }

    public T current() {
        return of(Traffic.current());
    }
}
