package dev.stockade.lock;

import static org.awaitility.Awaitility.await;

import dev.stockade.launcher.process.Commands;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Another JVM that uses the lock as its standard input tells it to, and answers each line with one. */
final class Contender implements AutoCloseable {

    private final Process process;
    private final BufferedReader answers;
    private final PrintWriter orders;

    Contender(Map<String, String> settings) throws IOException {
        List<String> command = new ArrayList<>(List.of(Commands.jdkTool("java"), "-Xmx128m", "-XX:+UseSerialGC"));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
        command.add(Contender.class.getName());
        settings.forEach((name, value) -> command.addAll(List.of(name, value)));
        process = new ProcessBuilder(command)
                .redirectError(Files.createTempFile(Path.of("target"), "contender", ".log")
                        .toFile())
                .start();
        answers = process.inputReader(StandardCharsets.UTF_8);
        orders = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
    }

    CompletableFuture<String> send(String order) {
        orders.println(order);
        return Threads.start(() -> answers.lines().findFirst().orElse("the contender ended"));
    }

    String ask(String order) {
        return Threads.join(send(order));
    }

    /** Takes a key of the lock "shared", and gives the fencing token. */
    long take(String key) {
        return Long.parseLong(ask("take " + key));
    }

    void signal(String signal) {
        Commands.signal(signal, process.pid());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    public static void main(String[] settings) {
        try (App app = App.start(App.with(Map.of(), settings))) {
            app.awaitWorking(LockRequest.of("shared", "warm-up"));
            Map<String, HeldLock> held = new HashMap<>();
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                    .lines()
                    .forEach(order -> System.out.println(obey(app, held, order.split(" ", 2))));
        }
    }

    private static Object obey(App app, Map<String, HeldLock> held, String[] order) {
        String subject = order[1];
        switch (order[0]) {
            case "take" -> {
                held.put(subject, app.acquire(LockRequest.of("shared", subject)));
                return held.get(subject).fencingToken();
            }
            case "holds" -> {
                return held.get(subject).isHeld();
            }
            case "release" -> {
                held.remove(subject).close();
                // The watchdog may have noticed the loss first, and be about to count it.
                await().until(() -> app.lost("shared") > 0);
                return "lost " + (int) app.lost("shared");
            }
            default -> {
                return takeTurns(app, Path.of(subject), order[0].charAt(0), 600);
            }
        }
    }

    /**
     * Rewrites the file with one more letter, as fast as it can, until the file is long enough. Two holders at once would
     * lose a letter. Gives the number of turns taken.
     */
    static int takeTurns(App app, Path file, char letter, int length) {
        for (int turns = 0; ; turns++) {
            try (HeldLock unused = app.acquire(LockRequest.of("shared", "turns"))) {
                String text = Files.readString(file);
                if (text.length() >= length) {
                    return turns;
                }
                Files.writeString(file, text + letter);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
