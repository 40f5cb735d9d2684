package dev.stockade.launcher;

import dev.stockade.launcher.process.LaunchException;
import dev.stockade.launcher.process.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;

/** Runs a shop in the foreground. The system property {@code stockade.root} names the built source tree. */
public final class Launcher {

    private static volatile boolean askedToStop;

    private Launcher() {}

    public static void main(String[] arguments) {
        // This thread stops what it started, so a signal at any moment of the start leaves nothing behind.
        Thread main = Thread.currentThread();
        var stopped = new CompletableFuture<Boolean>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            askedToStop = true;
            main.interrupt();
            stopped.join();
        }));
        String failure;
        try {
            run(Options.parse(arguments));
            return;
        } catch (LaunchException e) {
            failure = e.getMessage();
        } catch (IOException | SQLException e) {
            failure = e.toString();
        } finally {
            stopped.complete(true);
        }
        if (!askedToStop) {
            System.err.println("\nStockade did not start: " + failure);
            System.exit(1);
        }
    }

    private static void run(Options options) throws IOException, SQLException {
        if (options.help) {
            CommandLine.usage(new Options(), System.out);
            return;
        }
        try (var folder = DataFolder.open(options.data)) {
            requireFree(options.port);
            try (var shop = new Shop(Path.of(System.getProperty("stockade.root", ".")), folder, options)) {
                shop.start();
                shop.superviseUntilInterrupted();
            }
        }
    }

    private static void requireFree(int port) {
        try {
            Ports.probe(port);
        } catch (IOException e) {
            throw new LaunchException(
                    "Port %d cannot be used (%s). Choose another with --port.".formatted(port, e.getMessage()), e);
        }
    }
}
