package dev.stockade.support;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.NestedExceptionUtils;

/** Background work on a thread of its own, so that one stuck job delays no other. It outlives any failure. */
public final class Loop implements SmartLifecycle {

    private static final Logger log = LoggerFactory.getLogger(Loop.class);
    private static final Duration STOP_WAIT = Duration.ofSeconds(5);

    private final String name;
    private final Supplier<Duration> step;
    private final Duration pauseAfterFailure;
    private volatile CountDownLatch stopped = new CountDownLatch(0);
    private @Nullable Thread thread;

    private Loop(String name, Duration pauseAfterFailure, Supplier<Duration> step) {
        this.name = name;
        this.step = step;
        this.pauseAfterFailure = pauseAfterFailure;
    }

    /** Repeats {@code step} at once while it returns true, and after {@code pause} when it has caught up. */
    public static Loop draining(String name, Duration pause, BooleanSupplier step) {
        return new Loop(name, pause, () -> step.getAsBoolean() ? Duration.ZERO : pause);
    }

    public static Loop every(String name, Duration pause, Runnable step) {
        return frugal(name, pause, 0, step);
    }

    /** Counts in the background, so that a scrape never waits for the database. */
    public static Loop gauge(String name, String description, MeterRegistry meters, Supplier<Number> count) {
        var latest = new AtomicReference<Number>(0);
        Gauge.builder(name, latest::get).description(description).register(meters);
        return frugal(name, Duration.ofSeconds(5), 100, () -> latest.set(count.get()));
    }

    /** Rests {@code restPerWork} times as long as the step took, and at least {@code pause}. */
    public static Loop frugal(String name, Duration pause, int restPerWork, Runnable step) {
        return new Loop(name, pause, () -> {
            long start = System.nanoTime();
            step.run();
            return Duration.ofNanos(Math.max(pause.toNanos(), (System.nanoTime() - start) * restPerWork));
        });
    }

    @Override
    public void start() {
        stopped = new CountDownLatch(1);
        thread = new Thread(this::run, name);
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void stop() {
        stopped.countDown();
        try {
            requireNonNull(thread).join(STOP_WAIT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return stopped.getCount() > 0;
    }

    private void run() {
        boolean failing = false;
        Duration pause = Duration.ZERO;
        while (!stopsWithin(pause)) {
            try {
                pause = step.get();
                if (failing) {
                    log.info("{} works again", name);
                }
                failing = false;
            } catch (RuntimeException e) {
                if (!failing) {
                    report(e);
                }
                failing = true;
                pause = pauseAfterFailure;
            }
        }
    }

    private void report(RuntimeException failure) {
        if (Outages.explain(failure)) {
            log.warn(
                    "{} failed, and will keep trying: {}",
                    name,
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
        } else {
            log.warn("{} failed, and will keep trying", name, failure);
        }
    }

    private boolean stopsWithin(Duration pause) {
        try {
            return stopped.await(pause.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
