package dev.stockade.inventory.picture;

import dev.stockade.support.Inputs;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Resizes a picture in a JVM of its own. A decoder allocates what a file tells it to, also in parts that no check of the
 * header sees, so a crafted file must not meet the heap that checkouts need.
 */
final class ResizerProcess {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    /** What -XX:+ExitOnOutOfMemoryError exits with. */
    private static final int OUT_OF_MEMORY = 3;

    private static final List<String> OPTIONS = List.of(
            "-Xmx128m",
            "-XX:+UseSerialGC",
            "-XX:NewRatio=7",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+DisplayVMOutputToStderr",
            "-Xlog:disable",
            // Its own guard would refuse a sound WebP of 23 megapixels, which is read with rows skipped.
            "-Dcom.twelvemonkeys.imageio.maxImageBytes=" + Integer.MAX_VALUE,
            "-Djava.awt.headless=true");

    private ResizerProcess() {}

    static Sizes resize(byte[] upload) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(command()).redirectError(ProcessBuilder.Redirect.DISCARD);
        // It needs none of the service's secrets, nor its JVM's options.
        builder.environment().clear();
        Process process = builder.start();
        var late = CompletableFuture.runAsync(
                process::destroyForcibly, CompletableFuture.delayedExecutor(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS));
        long started = System.nanoTime();
        try (var answer = new DataInputStream(process.getInputStream())) {
            try (var input = process.getOutputStream()) {
                input.write(upload);
            }
            String refusal = answer.readUTF();
            if (!refusal.isEmpty()) {
                throw Inputs.invalid(refusal);
            }
            return Sizes.readFrom(answer);
        } catch (IOException ended) {
            int status = process.waitFor();
            if (status == OUT_OF_MEMORY || System.nanoTime() - started >= TIME_LIMIT.toNanos()) {
                throw Inputs.invalid(
                        "The picture takes too much memory or time to read. Save it smaller, or as a JPEG.");
            }
            throw new IllegalStateException("The resizer exited with status " + status);
        } finally {
            late.cancel(false);
            process.destroyForcibly();
        }
    }

    private static List<String> command() {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(OPTIONS);
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        if (Resizer.class.getClassLoader() == ClassLoader.getSystemClassLoader()) {
            command.add(Resizer.class.getName());
        } else {
            // The jar was not extracted, so only Spring Boot's launcher can find the classes in it.
            command.add("-Dloader.main=" + Resizer.class.getName());
            command.add("org.springframework.boot.loader.launch.PropertiesLauncher");
        }
        return command;
    }
}
