package dev.stockade.launcher;

import dev.stockade.launcher.process.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/**
 * The classes that a service loads, parsed and verified beforehand (the JDK's class-data sharing). A start without an
 * archive lists them, and the archive is made from that list. The JVM passes over one that is stale or damaged.
 */
record ClassArchive(Path jar) {
    /** From this release on an archive can hold the classes linked, as the AOT cache does. */
    private static final int LINKS_CLASSES = 25;

    List<String> options(boolean mayList) {
        if (Files.exists(archive())) {
            return List.of("-XX:SharedArchiveFile=" + archive(), "-XX:+VerifySharedSpaces");
        }
        return mayList ? List.of("-XX:DumpLoadedClassList=" + list()) : List.of();
    }

    /** Uses only the processor time that the shop leaves. Its failure costs the next start time, and nothing else. */
    void makeIfMissing(Path log) throws IOException, InterruptedException {
        if (Files.exists(archive())) {
            return;
        }
        // The service is still adding to its list, and may be half-way through a line.
        String listed = Files.readString(list());
        Path wholeLines = Files.writeString(
                jar.resolveSibling("classes.whole"), listed.substring(0, listed.lastIndexOf('\n') + 1));
        Path draft = jar.resolveSibling("classes.draft");
        var command = new ArrayList<>(
                List.of("nice", "-n", "19", Commands.jdkTool("java"), "-Xshare:dump", "-cp", jar.toString()));
        command.addAll(ServiceJars.HEAP);
        command.addAll(List.of("-XX:SharedClassListFile=" + wholeLines, "-XX:SharedArchiveFile=" + draft));
        if (Runtime.version().feature() >= LINKS_CLASSES) {
            command.add("-XX:+AOTClassLinking");
        }
        Process dump = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        try {
            if (dump.waitFor() == 0) {
                Files.move(draft, archive(), StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            dump.destroyForcibly().onExit().join();
        }
    }

    private Path archive() {
        return jar.resolveSibling("classes.jsa");
    }

    private Path list() {
        return jar.resolveSibling("classes.list");
    }
}
