package dev.stockade.system.faults.workload;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

public final class Threads {

    static final ExecutorService POOL = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "workload");
        thread.setDaemon(true);
        return thread;
    });

    private Threads() {}

    /** For time that is part of a script, such as a fault's length. It is no way to wait for a condition. */
    public static void sleep(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Makes the calls at the same moment. */
    static <T> List<T> together(Stream<Supplier<T>> calls) {
        var started =
                calls.map(call -> CompletableFuture.supplyAsync(call, POOL)).toList();
        return started.stream().map(CompletableFuture::join).toList();
    }
}
