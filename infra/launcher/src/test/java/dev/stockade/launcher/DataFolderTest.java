package dev.stockade.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {

    @TempDir
    Path path;

    @Test
    void theStateIsPrivateAndGoesWhenTheShopStops() throws IOException {
        var state = new ShopState("url", "token", List.of(new ShopState.Member("redis", 1, 2, null, "word", "log")));
        try (var folder = DataFolder.open(path)) {
            folder.publish(state);

            assertThat(ShopState.read(path)).isEqualTo(state);
            assertThat(mode(path.resolve("state.json"))).isEqualTo("rw-------");
        }
        assertThat(path.resolve("state.json")).doesNotExist();
    }

    @Test
    void aKilledLaunchersStateIsNotTakenForTheNewOnes() throws IOException {
        DataFolder.open(path).close();
        Files.writeString(path.resolve("state.json"), "{}");

        try (var folder = DataFolder.open(path)) {
            assertThat(folder.resolve("state.json")).doesNotExist();
        }
    }

    @Test
    void somebodyElsesFolderIsLeftAlone() throws IOException {
        Path theirs = Files.createDirectory(path.resolve("services"));

        assertThatThrownBy(() -> DataFolder.open(path)).hasMessageContaining("not a shop's");
        assertThat(path.toFile().listFiles()).containsExactly(theirs.toFile());
    }

    @Test
    void secretsAreMadeOnceAndKeptPrivate() throws IOException {
        Path file = path.resolve("secrets.json");

        assertThat(Secrets.keptIn(file))
                .isEqualTo(Secrets.keptIn(file))
                .isNotEqualTo(Secrets.keptIn(path.resolve("b")));
        assertThat(mode(file)).isEqualTo("rw-------");
    }

    @Test
    void damagedSecretsAreNotReplaced() throws IOException {
        Path file = Files.writeString(path.resolve("secrets.json"), "{}");

        assertThatThrownBy(() -> Secrets.keptIn(file)).hasMessageContainingAll("damaged", "operatorToken");
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
