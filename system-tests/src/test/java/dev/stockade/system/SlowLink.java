package dev.stockade.system;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** A TCP relay on loopback that can hold every byte back, for a time or for good, as a network between two machines does. */
public final class SlowLink implements AutoCloseable {
    private final ServerSocket server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile CompletableFuture<Void> mended = CompletableFuture.completedFuture(null);
    private volatile long delayNanos;

    /** On busy cores a timer fires late. Pieces are due this much early, so that their mean delay is the one asked for. */
    private volatile long earlyNanos;

    private final LongSummaryStatistics heldNanos = new LongSummaryStatistics();

    public SlowLink() throws IOException {
        this(new ServerSocket(0, 128, InetAddress.getLoopbackAddress()));
    }

    public SlowLink(ServerSocket server) {
        this.server = server;
    }

    public int port() {
        return server.getLocalPort();
    }

    /** Nothing gets through meanwhile, not even the news that one side has closed. What was sent arrives afterwards, as TCP would resend it. */
    public void whileCut(Runnable meanwhile) {
        mended = new CompletableFuture<>();
        try {
            meanwhile.run();
        } finally {
            mended.complete(null);
        }
    }

    /** In each direction. */
    public void delay(Duration delay) {
        delayNanos = delay.toNanos();
    }

    /** For how long the pieces that were held back were in fact held, on average. */
    public synchronized Duration meanDelay() {
        return Duration.ofNanos((long) heldNanos.getAverage());
    }

    private synchronized void record(long wanted, long held) {
        heldNanos.accept(held);
        earlyNanos = Math.max(0, Math.min(wanted / 2, earlyNanos + (held - wanted) / 64));
    }

    public void leadTo(Callable<Integer> port) {
        var unusedAcceptor = threads.submit(() -> {
            while (true) {
                Socket near = server.accept();
                var unused = threads.submit(() -> connect(near, port));
            }
        });
    }

    private long connect(Socket near, Callable<Integer> port) throws Exception {
        mended.join();
        try (near;
                var far = new Socket(InetAddress.getLoopbackAddress(), port.call())) {
            var unused = threads.submit(() -> relay(far, near));
            return relay(near, far);
        }
    }

    /** Each piece is written when its own time is up, but never before an earlier one. So the delay does not lower the link's capacity. */
    private long relay(Socket from, Socket to) throws IOException {
        var late = Executors.newSingleThreadExecutor();
        var waiting = new AtomicInteger();
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            InputStream in = from.getInputStream();
            OutputStream out = to.getOutputStream();
            long relayed = 0;
            for (int length = read(in, buffer); length >= 0; length = read(in, buffer)) {
                relayed += length;
                long delay = delayNanos;
                if (delay == 0 && waiting.get() == 0) {
                    out.write(buffer, 0, length);
                } else {
                    long readAt = System.nanoTime();
                    byte[] piece = Arrays.copyOf(buffer, length);
                    waiting.incrementAndGet();
                    long dueAt = readAt + delay - earlyNanos;
                    var unused = late.submit(() -> {
                        while (dueAt - System.nanoTime() > 0) {
                            LockSupport.parkNanos(dueAt - System.nanoTime());
                        }
                        if (delay > 0) {
                            record(delay, System.nanoTime() - readAt);
                        }
                        out.write(piece);
                        return waiting.decrementAndGet();
                    });
                }
            }
            return relayed;
        } finally {
            late.shutdown();
        }
    }

    private int read(InputStream in, byte[] buffer) throws IOException {
        try {
            return in.read(buffer);
        } finally {
            mended.join();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        try {
            server.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
