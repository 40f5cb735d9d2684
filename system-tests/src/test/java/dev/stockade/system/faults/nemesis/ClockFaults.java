package dev.stockade.system.faults.nemesis;

import static dev.stockade.system.faults.workload.Threads.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Commands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Replaces a process for a while with one whose clock is wrong. It needs Linux and a C compiler. */
final class ClockFaults {

    private ClockFaults() {}

    static Fault clockOff(String service, int seconds) {
        return new Fault(
                "%s's clock %d s %s".formatted(service, Math.abs(seconds), seconds > 0 ? "ahead" : "behind"),
                ServiceFaults.reachOf(service),
                (target, random) -> {
                    Member process = target.any(service, random);
                    var skewed = new Child(
                            service, commandOf(process, seconds), Path.of(process.log()), Child.Signals.USUAL);
                    target.whileDown(List.of(process), "KILL", () -> {
                        long startedAt = System.currentTimeMillis();
                        skewed.start();
                        try {
                            skewed.await(
                                    "get ready",
                                    () -> target.shop()
                                                    .management(process)
                                                    .get("/actuator/health/readiness")
                                                    .status()
                                            == 200);
                            assertThat(target.shop().metric(process, "process_start_time_seconds") - startedAt / 1000.0)
                                    .as("its clock's error")
                                    .isCloseTo(seconds, within(2.5));
                            sleep(Duration.ofSeconds(6));
                            target.awaitOrders();
                        } finally {
                            skewed.kill();
                        }
                    });
                });
    }

    private static ProcessBuilder commandOf(Member process, int seconds) {
        Path running = Path.of("/proc", Long.toString(process.pid()));
        try {
            var command = new ProcessBuilder(
                            Files.readString(running.resolve("cmdline")).split("\0"))
                    .directory(running.resolve("cwd").toRealPath().toFile());
            var environment = command.environment();
            Stream.of(Files.readString(running.resolve("environ")).split("\0"))
                    .map(variable -> variable.split("=", 2))
                    .forEach(variable -> environment.put(variable[0], variable[1]));
            Path library = Path.of("target", "wrong-clock.so").toAbsolutePath();
            Commands.run(
                    "cc",
                    "-shared",
                    "-fPIC",
                    "-DSECONDS=" + seconds,
                    "-o",
                    library.toString(),
                    "src/test/resources/faults/wrong-clock.c");
            environment.put("LD_PRELOAD", library.toString());
            return command;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
