package dev.stockade.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.stores.TestRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mutual exclusion between this JVM and another. */
class ProcessesTest {

    private final Map<String, String> settings = TestRedis.shared().springProperties();
    private final String key = UUID.randomUUID().toString();
    private final LockRequest lock = LockRequest.of("shared", key);
    private App app;
    private Contender other;

    @BeforeEach
    void start() throws IOException {
        other = new Contender(settings);
        app = App.start(settings);
    }

    @AfterEach
    void stop() {
        other.close();
        app.close();
    }

    @Test
    void twoProcessesTakeTurnsOnAHotKeyAndNeitherStarves(@TempDir Path folder) throws IOException {
        Path file = Files.createFile(folder.resolve("turns"));
        HeldLock gate = app.acquire(LockRequest.of("shared", "turns"));
        var theirs = other.send("b " + file);
        await().until(() -> app.waiters("shared", "turns") == 1);
        gate.close();

        int myTurns = Contender.takeTurns(app, file, 'a', 600);
        int theirTurns = Integer.parseInt(Threads.join(theirs));

        assertThat(myTurns + theirTurns).isEqualTo(600);
        assertThat(Math.min(myTurns, theirTurns)).isGreaterThan(30);
    }

    @Test
    void aKilledHoldersLockPassesOnWhenItsLeaseEnds() {
        long theirToken = other.take(key);
        assertThat(app.isFree(lock)).isFalse();

        other.signal("KILL");

        try (HeldLock mine = app.acquire(lock)) {
            assertThat(mine.fencingToken()).isGreaterThan(theirToken);
        }
    }

    @Test
    void aFrozenHolderLearnsThatItWasReplacedAndLeavesItsSuccessorAlone() {
        long theirToken = other.take(key);

        other.signal("STOP");

        try (HeldLock mine = app.acquire(lock)) {
            other.signal("CONT");
            assertThat(other.ask("holds " + key)).isEqualTo("false");
            assertThat(other.ask("release " + key)).isEqualTo("lost 1");
            assertThat(mine.isHeld()).isTrue();
            assertThat(mine.fencingToken()).isGreaterThan(theirToken);
        }
    }
}
