package dev.stockade.lock;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Meters by lock name, never by key. */
final class MicrometerLockMetrics implements LockMetrics {

    private static final Duration[] BUCKETS = IntStream.of(1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private record Meters(List<Timer> waitsByOutcome, Timer held, Counter lost) {}

    private final MeterRegistry registry;
    private final Map<String, Meters> meters = new ConcurrentHashMap<>();

    MicrometerLockMetrics(MeterRegistry registry) {
        this.registry = registry;
    }

    @Override
    public void register(String name) {
        meters(name);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // The list is made from Outcome.values().
    public void waited(String name, Outcome outcome, long nanos) {
        meters(name).waitsByOutcome().get(outcome.ordinal()).record(nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void held(String name, long nanos) {
        meters(name).held().record(nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void lost(String name) {
        meters(name).lost().increment();
    }

    private Meters meters(String name) {
        return meters.computeIfAbsent(name, this::create);
    }

    private Meters create(String name) {
        List<Timer> waits = Arrays.stream(Outcome.values())
                .map(outcome -> histogram("distributed.lock.wait", "Time spent asking for a lock", name)
                        .tag("outcome", outcome.name().toLowerCase(Locale.ROOT))
                        .register(registry))
                .toList();
        Timer held = histogram("distributed.lock.held", "Time from taking a lock to releasing it", name)
                .register(registry);
        Counter lost = Counter.builder("distributed.lock.lost")
                .description("Locks that ended before their holder released them")
                .tag("name", name)
                .register(registry);
        return new Meters(waits, held, lost);
    }

    private static Timer.Builder histogram(String meter, String description, String name) {
        return Timer.builder(meter).description(description).tag("name", name).serviceLevelObjectives(BUCKETS);
    }
}
