package dev.stockade.lock;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Each task gets a thread of its own, because a reused one would re-enter its earlier locks. */
final class Threads {

    private Threads() {}

    static <T> CompletableFuture<T> start(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, runnable -> new Thread(runnable).start());
    }

    static <T> T join(CompletableFuture<T> task) {
        try {
            return task.orTimeout(App.PATIENCE.toSeconds() * 2, TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    static void runAll(int threads, IntConsumer task) {
        IntStream.range(0, threads)
                .mapToObj(i -> start(() -> {
                    task.accept(i);
                    return i;
                }))
                .toList()
                .forEach(Threads::join);
    }
}
