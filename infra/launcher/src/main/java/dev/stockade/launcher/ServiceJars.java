package dev.stockade.launcher;

import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.LaunchException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The shop runs unpacked copies of the built jars. They start faster, and a rebuild cannot change them. */
record ServiceJars(Path root, Path copies) {

    void unpack() {
        Folders.delete(copies);
        Stream.of(Service.values()).parallel().forEach(this::unpack);
    }

    List<String> command(Service service) {
        // On a heap this small, G1's own threads take CPU that a sale needs.
        var command = new ArrayList<>(
                List.of(Commands.jdkTool("java"), "-Xmx256m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError"));
        Stream.of(System.getenv().getOrDefault("STOCKADE_JAVA_OPTS", "").split("\\s+"))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        command.add("-jar");
        command.add(copies.resolve(service.module()).resolve(jarName(service)).toString());
        return command;
    }

    private void unpack(Service service) {
        Path jar = root.resolve(service.module()).resolve("target").resolve(jarName(service));
        if (!Files.exists(jar)) {
            throw new LaunchException(jar + " is not built.");
        }
        Commands.run(
                Commands.jdkTool("java"),
                "-XX:TieredStopAtLevel=1",
                "-Djarmode=tools",
                "-jar",
                jar.toString(),
                "extract",
                "--destination",
                copies.resolve(service.module()).toString());
    }

    private static String jarName(Service service) {
        return service.module() + ".jar";
    }
}
