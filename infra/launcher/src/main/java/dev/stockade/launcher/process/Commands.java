package dev.stockade.launcher.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Short commands, run to their end. */
public final class Commands {

    private Commands() {}

    public static String run(String... command) {
        return run(List.of(command));
    }

    public static String run(List<String> command) {
        return run(new ProcessBuilder(command));
    }

    /** Returns what the command printed, or throws with it if the command failed. */
    public static String run(ProcessBuilder command) {
        String line = String.join(" ", command.command());
        try {
            Process process = command.redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.onExit().join().exitValue() != 0) {
                throw new LaunchException(line + " failed:\n" + output);
            }
            return output;
        } catch (IOException e) {
            throw new LaunchException(line + " failed: " + e.getMessage(), e);
        }
    }

    public static boolean succeeds(List<String> command) {
        try {
            run(command);
            return true;
        } catch (LaunchException failed) {
            return false;
        }
    }

    public static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** A program of the JDK that runs this JVM. */
    public static String jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** Sends a signal, named without its SIG. A process that has already ended is no error. */
    public static void signal(String signal, long pid) {
        run("sh", "-c", "kill -s \"$0\" \"$1\" || true", signal, Long.toString(pid));
    }
}
