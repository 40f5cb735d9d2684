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

/** Replaces a process for a while with one whose clock is wrong. It needs Linux, and {@code faketime} on the PATH. */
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
                        skewed.start();
                        try {
                            skewed.await(
                                    "get ready",
                                    () -> target.shop()
                                                    .management(process)
                                                    .get("/actuator/health/readiness")
                                                    .status()
                                            == 200);
                            double itsTime = target.shop().metric(process, "process_(start_time|uptime)_seconds");
                            assertThat(itsTime - System.currentTimeMillis() / 1000.0)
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
            // Its library alone, since a kill of the command would leave the JVM running.
            environment.put("LD_PRELOAD", Commands.run("faketime", "-f", "+0", "printenv", "LD_PRELOAD"));
            environment.put("FAKETIME", "%+d".formatted(seconds));
            environment.put("FAKETIME_DONT_FAKE_MONOTONIC", "1");
            environment.put("FAKETIME_FORCE_MONOTONIC_FIX", "0");
            return command;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
