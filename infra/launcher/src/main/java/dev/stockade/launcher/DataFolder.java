package dev.stockade.launcher;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.LaunchException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.json.JsonMapper;

/** A shop's folder, held by one launcher at a time. The kernel releases the lock when that launcher ends. */
final class DataFolder implements AutoCloseable {

    private static final String LOCK = "stockade.lock";

    private final Path path;
    private final FileChannel lock;

    private DataFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static DataFolder open(Path given) throws IOException {
        Path path = given.toAbsolutePath().normalize();
        FileChannel lock;
        try {
            requireOursOrEmpty(Folders.createPrivate(path));
            lock = FileChannel.open(path.resolve(LOCK), CREATE, WRITE);
        } catch (IOException e) {
            throw new LaunchException(
                    "%s is no folder that you may write to. Choose another with --data.".formatted(path), e);
        }
        if (lock.tryLock() == null) {
            lock.close();
            throw new LaunchException(
                    "%s is in use by another ./run. Stop that one, or choose another with --data.".formatted(path));
        }
        Files.deleteIfExists(path.resolve(ShopState.FILE));
        return new DataFolder(path, lock);
    }

    /** The launcher replaces files here, so it must not be handed a folder that holds anything else. */
    private static void requireOursOrEmpty(Path path) throws IOException {
        try (var entries = Files.list(path)) {
            if (!Files.exists(path.resolve(LOCK)) && entries.anyMatch(entry -> !entry.endsWith("lost+found"))) {
                throw new LaunchException(
                        "%s holds files that are not a shop's. Choose an empty or new folder with --data."
                                .formatted(path));
            }
        }
    }

    Path resolve(String name) {
        return path.resolve(name);
    }

    /** An empty folder for this run's logs. The last run's are kept beside it. */
    Path newLogs() throws IOException {
        Path previous = resolve("logs.previous");
        Folders.delete(previous);
        Files.move(Folders.createPrivate(resolve("logs")), previous);
        return Folders.createPrivate(resolve("logs"));
    }

    void publish(ShopState state) throws IOException {
        Folders.writePrivate(resolve(ShopState.FILE), JsonMapper.shared().writeValueAsString(state));
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            Files.deleteIfExists(resolve(ShopState.FILE));
        }
    }
}
