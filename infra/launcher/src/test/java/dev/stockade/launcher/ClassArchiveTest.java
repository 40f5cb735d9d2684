package dev.stockade.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.process.Commands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveTest {
    @TempDir
    Path folder;

    @Test
    void aSecondStartUsesTheArchiveAndADamagedOrStaleOneStopsNoStart() throws Exception {
        Path jar = folder.resolve("service.jar");
        Path source = Files.writeString(
                folder.resolve("Main.java"),
                "class Main { public static void main(String[] a) { System.out.println(\"started\"); } }");
        ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, source.toString());
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cfe", jar.toString(), "Main", "-C", folder.toString(), "Main.class");
        var archive = new ClassArchive(jar);

        assertThat(start(archive)).contains("started", "Main source: file:");
        archive.makeIfMissing(folder.resolve("log"));
        assertThat(start(archive)).contains("started", "Main source: shared objects file");

        var built = Files.getLastModifiedTime(jar);
        Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
        assertThat(start(archive)).contains("started", "Main source: file:");

        Files.setLastModifiedTime(jar, built);
        Path made = folder.resolve("classes.jsa");
        byte[] bytes = Files.readAllBytes(made);
        Arrays.fill(bytes, 100_000, 200_000, (byte) 7);
        Files.delete(made);
        Files.write(made, bytes);
        assertThat(start(archive)).contains("started", "Main source: file:");
    }

    private static String start(ClassArchive archive) {
        var command = new ArrayList<>(List.of(Commands.jdkTool("java"), "-Xlog:class+load"));
        command.addAll(ServiceJars.HEAP);
        command.addAll(archive.options(true));
        command.addAll(List.of("-jar", archive.jar().toString()));
        return Commands.run(command);
    }
}
