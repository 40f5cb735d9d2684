package dev.stockade.launcher;

import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The shop runs unpacked copies of the built jars. They start faster, and a rebuild cannot change them. */
record ServiceJars(Path root, Path copies) {
    /** On a heap this small, G1's own threads take CPU that a sale needs. */
    static final List<String> HEAP = List.of("-Xmx256m", "-XX:+UseSerialGC");

    /** Makes the compiler's threads nicer than those that start the service and serve buyers. Only Linux reads 5 so. */
    private static final List<String> PATIENT_COMPILER =
            System.getProperty("os.name").equals("Linux")
                    ? List.of("-XX:ThreadPriorityPolicy=1", "-XX:CompilerThreadPriority=5")
                    : List.of();

    /** Keeps the copies, and their class archives, that the same JVM made from the same jars. */
    void unpack() {
        Stream.of(Service.values()).parallel().forEach(this::unpack);
    }

    List<String> command(Instance instance) {
        var command = new ArrayList<>(List.of(Commands.jdkTool("java"), "-XX:+ExitOnOutOfMemoryError"));
        command.addAll(HEAP);
        command.addAll(PATIENT_COMPILER);
        command.addAll(archiveOf(instance.service()).options(instance.number() == 1));
        Stream.of(System.getenv().getOrDefault("STOCKADE_JAVA_OPTS", "").split("\\s+"))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        command.add("-jar");
        command.add(archiveOf(instance.service()).jar().toString());
        return command;
    }

    ClassArchive archiveOf(Service service) {
        return new ClassArchive(copies.resolve(service.module()).resolve(jarName(service)));
    }

    private void unpack(Service service) {
        Path jar = root.resolve(service.module()).resolve("target").resolve(jarName(service));
        if (!Files.exists(jar)) {
            throw new LaunchException(jar + " is not built.");
        }
        Path copy = copies.resolve(service.module());
        Path stamp = copy.resolve("unpacked-from");
        try {
            String source = "%s %d %s %s %s"
                    .formatted(
                            jar,
                            Files.size(jar),
                            Files.getLastModifiedTime(jar),
                            Commands.jdkTool("java"),
                            Runtime.version());
            if (!Files.exists(stamp) || !Files.readString(stamp).equals(source)) {
                Folders.delete(copy);
                Commands.run(
                        Commands.jdkTool("java"),
                        "-XX:TieredStopAtLevel=1",
                        "-Djarmode=tools",
                        "-jar",
                        jar.toString(),
                        "extract",
                        "--destination",
                        copy.toString());
                Folders.writePrivate(stamp, source);
            }
        } catch (IOException e) {
            throw new LaunchException("%s cannot be unpacked: %s".formatted(jar, e), e);
        }
    }

    private static String jarName(Service service) {
        return service.module() + ".jar";
    }
}
