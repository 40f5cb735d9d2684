package dev.stockade.launcher.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server process that can be started again after it ends, and that ends with this JVM, however that goes. */
public final class Child {

    /** The signals that ask a program to finish its work and end, and to end at once. */
    public record Signals(String stop, String abort) {
        public static final Signals USUAL = new Signals("TERM", "KILL");
    }

    private static final Duration TIME_TO_START = Duration.ofMinutes(5);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(40);
    private static final Duration ASK_AGAIN = Duration.ofSeconds(2);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final int LOG_LINES_SHOWN = 15;

    // In a session of its own a child does not get the terminal's Ctrl-C, so the stores can be stopped last.
    private static final List<String> OWN_SESSION =
            Commands.onPath("setsid").map(Path::toString).stream().toList();

    // Its input is a pipe from this JVM, which the kernel closes even when the JVM gets SIGKILL.
    private static final String GUARD = "read -r _ || { kill -s \"$0\" \"$1\"; kill -s CONT \"$1\"; }";

    private final String name;
    private final ProcessBuilder builder;
    private final Path log;
    private final Signals signals;
    private volatile @Nullable Process process;
    private volatile long logStart;

    public Child(String name, ProcessBuilder builder, Path log, Signals signals) {
        this.name = name;
        this.log = log;
        this.signals = signals;
        this.builder = builder.command(detached(builder.command()))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()));
    }

    public String name() {
        return name;
    }

    public Path log() {
        return log;
    }

    public long pid() {
        return requireNonNull(process, "never started").pid();
    }

    public boolean isAlive() {
        Process current = process;
        return current != null && current.isAlive();
    }

    /** Starts the process unless it runs. */
    public synchronized void start() {
        if (isAlive()) {
            return;
        }
        try {
            logStart = log.toFile().length();
            Process started = builder.start();
            process = started;
            Process guard = new ProcessBuilder(
                            detached(List.of("sh", "-c", GUARD, signals.abort(), Long.toString(started.pid()))))
                    .start();
            // Through the handle, since Process.destroy also closes the pipe, which is the guard's cue.
            var unused = started.onExit().thenRun(guard.toHandle()::destroyForcibly);
        } catch (IOException e) {
            throw new LaunchException(name + " could not be started: " + e.getMessage(), e);
        }
    }

    /** Waits until the check holds. A check that throws counts as "not yet". */
    public void await(String goal, Callable<Boolean> check) {
        long deadline = System.nanoTime() + TIME_TO_START.toNanos();
        while (!holds(check)) {
            if (!isAlive()) {
                throw failure("ended before it could " + goal);
            }
            if (System.nanoTime() - deadline > 0) {
                throw failure("did not %s in %d minutes".formatted(goal, TIME_TO_START.toMinutes()));
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new LaunchException("The wait for " + name + " was interrupted.");
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    public void signal(String signal) {
        if (isAlive()) {
            Commands.signal(signal, pid());
        }
    }

    /** Ends the process as a crash would, and waits until it is gone. */
    public void kill() {
        end(List.of(this), true);
    }

    /** Lets the processes finish their work, all at once, and kills those that take too long. */
    public static void stop(List<Child> children) {
        end(children, false);
    }

    private static void end(List<Child> children, boolean abort) {
        for (Child child : children) {
            child.signal(abort ? child.signals.abort() : child.signals.stop());
            child.signal("CONT");
        }
        long deadline = System.nanoTime() + TIME_TO_STOP.toNanos();
        for (Child child : children) {
            Process ending = child.process;
            if (ending != null) {
                // Asked again and again, because Redis declines to stop while it writes its first append-only file.
                while (!endsWithin(ending, ASK_AGAIN) && System.nanoTime() - deadline < 0) {
                    child.signal(abort ? child.signals.abort() : child.signals.stop());
                }
                ending.destroyForcibly().onExit().join();
            }
        }
    }

    private static boolean endsWithin(Process process, Duration time) {
        return !process.onExit()
                .completeOnTimeout(process, time.toNanos(), TimeUnit.NANOSECONDS)
                .join()
                .isAlive();
    }

    private LaunchException failure(String what) {
        try (var in = Files.newInputStream(log)) {
            in.skipNBytes(logStart);
            List<String> lines = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                    .toList();
            List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
            return new LaunchException(
                    "%s %s. The end of %s:\n    %s".formatted(name, what, log, String.join("\n    ", last)));
        } catch (IOException e) {
            return new LaunchException("%s %s, and %s cannot be read.".formatted(name, what, log), e);
        }
    }

    private static boolean holds(Callable<Boolean> check) {
        try {
            return check.call();
        } catch (Exception notYet) {
            return false;
        }
    }

    private static List<String> detached(List<String> command) {
        return Stream.concat(OWN_SESSION.stream(), command.stream()).toList();
    }
}
