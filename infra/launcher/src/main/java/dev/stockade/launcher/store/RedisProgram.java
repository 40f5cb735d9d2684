package dev.stockade.launcher.store;

import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Finds a redis-server that runs on this machine. */
final class RedisProgram {

    private static final String NAME = "redis-server";

    private RedisProgram() {}

    /** The installed one, or else the bundled one, unpacked under {@code home}. */
    static Path find(Path home) throws IOException {
        String chosen = System.getenv()
                .getOrDefault(
                        "STOCKADE_REDIS_SERVER",
                        Commands.onPath(NAME).map(Path::toString).orElse("bundled"));
        Path program =
                chosen.equals("bundled") ? bundled(home) : Path.of(chosen).toAbsolutePath();
        try {
            Commands.run(program.toString(), "--version");
            return program;
        } catch (LaunchException e) {
            throw new LaunchException(
                    "Redis does not run here. Install it with `sudo apt-get install redis-server`,"
                            + " `sudo dnf install redis` or `brew install redis`.\n" + e.getMessage(),
                    e);
        }
    }

    private static Path bundled(Path home) throws IOException {
        return Folders.createOnce(home.resolve("programs"), folder -> {
                    try (var bundled = Platform.current().redisServer()) {
                        Files.copy(bundled, folder.resolve(NAME));
                    }
                    Files.setPosixFilePermissions(folder.resolve(NAME), PosixFilePermissions.fromString("rwx------"));
                })
                .resolve(NAME);
    }
}
