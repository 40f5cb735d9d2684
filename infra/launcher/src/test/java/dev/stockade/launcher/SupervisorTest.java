package dev.stockade.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.launcher.process.Child;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupervisorTest {

    @TempDir
    Path folder;

    @Test
    void aProcessThatKeepsDyingIsRestartedOnceASecond() {
        Child child = child("exec sleep 600");
        var supervisor = new Supervisor(List.of(child));
        child.start();
        assertThat(supervisor.restartEnded(0)).isFalse();

        child.kill();
        assertThat(supervisor.restartEnded(0)).isTrue();
        child.kill();
        assertThat(supervisor.restartEnded(Duration.ofMillis(999).toNanos())).isFalse();
        assertThat(supervisor.restartEnded(Duration.ofSeconds(1).toNanos())).isTrue();

        child.signal("STOP");
        Child.stop(List.of(child));
        assertThat(child.isAlive()).isFalse();
    }

    @Test
    void aFailedStartShowsTheCauseWithoutItsStackFrames() {
        Child child = child("printf 'Caused by: no such table\\n\\tat Some.frame\\n'; exit 1");
        child.start();

        assertThatThrownBy(() -> child.await("get ready", () -> false))
                .hasMessageContainingAll("worker ended before it could get ready", "worker.log", "no such table")
                .hasMessageNotContaining("Some.frame");
    }

    private Child child(String script) {
        var command = new ProcessBuilder("sh", "-c", script);
        return new Child("worker", command, folder.resolve("worker.log"), Child.Signals.USUAL);
    }
}
