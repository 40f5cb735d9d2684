package dev.stockade.system;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Many people at once. */
public final class Crowd {

    private static final int AT_ONCE = 128;

    private Crowd() {}

    /** Takes the step for each number below {@code size}, and gives the results in that order. */
    public static <T> List<T> of(int size, IntFunction<T> step) {
        var threads = Executors.newFixedThreadPool(AT_ONCE);
        try {
            List<CompletableFuture<T>> steps = IntStream.range(0, size)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> step.apply(i), threads))
                    .toList();
            return steps.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdownNow();
        }
    }
}
