package dev.stockade.lock;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Waiting for Redis's replies. */
final class Futures {

    private Futures() {}

    /** Starts a call for each item at once, and gives the replies in the items' order. */
    static <T, R> CompletableFuture<List<R>> each(List<T> items, Function<T, CompletableFuture<R>> call) {
        List<CompletableFuture<R>> calls = items.stream().map(call).toList();
        return CompletableFuture.allOf(calls.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> calls.stream().map(CompletableFuture::join).toList());
    }

    static <T> T await(Future<T> future, Duration limit) throws InterruptedException, ExecutionException {
        try {
            return future.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new ExecutionException(new TimeoutException("Redis did not answer in time"));
        } catch (CancellationException e) {
            throw new ExecutionException(e);
        }
    }

    /** For what must finish on an interrupted thread too, such as a release. The interrupt is kept. */
    static <T> T awaitUninterruptibly(Future<T> future, Duration limit) throws ExecutionException {
        long deadline = System.nanoTime() + limit.toNanos();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return await(future, Duration.ofNanos(deadline - System.nanoTime()));
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
