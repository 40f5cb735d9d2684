package dev.stockade.stores;

import dev.stockade.launcher.process.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.utility.DockerImageName;

/** What the test stores have in common. */
final class Stores {

    private Stores() {}

    static boolean dockerAnswers() {
        return DockerClientFactory.instance().isDockerAvailable();
    }

    /** The official image, unless the environment variable names another. */
    static DockerImageName image(String variable, String official) {
        return DockerImageName.parse(System.getenv().getOrDefault(variable, official))
                .asCompatibleSubstituteFor(DockerImageName.parse(official).getUnversionedPart());
    }

    static String newPassword() {
        return UUID.randomUUID().toString();
    }

    static Path newFolder() throws IOException {
        return Files.createTempDirectory("stockade-store-");
    }

    static void removeAtExit(Runnable stop, Path folder) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.run();
            Folders.delete(folder);
        }));
    }
}
