package dev.stockade.launcher.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Files and folders that only their owner reads, and that a crash leaves whole or absent. */
public final class Folders {

    /** Fills a folder. */
    public interface Contents {
        void writeTo(Path folder) throws IOException;
    }

    private Folders() {}

    public static Path createPrivate(Path folder) throws IOException {
        return Files.isDirectory(folder)
                ? folder
                : Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Makes the folder unless it exists. */
    public static Path createOnce(Path folder, Contents contents) throws IOException {
        if (!Files.exists(folder)) {
            Path draft = folder.resolveSibling(folder.getFileName() + ".draft");
            delete(draft);
            contents.writeTo(createPrivate(draft));
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        }
        return folder;
    }

    public static void writePrivate(Path file, String text) throws IOException {
        Path draft = Files.createTempFile(file.getParent(), file.getFileName().toString(), ".draft");
        Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    public static void delete(Path folder) {
        Commands.run("rm", "-rf", "--", folder.toString());
    }
}
