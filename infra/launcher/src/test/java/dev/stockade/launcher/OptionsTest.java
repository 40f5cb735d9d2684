package dev.stockade.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.launcher.process.LaunchException;
import dev.stockade.launcher.store.RedisTopology;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {

    @Test
    void optionsReplaceTheDefaults() {
        assertThat(Options.parse())
                .extracting("port", "data", "instances", "redis")
                .containsExactly(8080, Path.of(".stockade"), 1, RedisTopology.SINGLE);
        assertThat(Options.parse("--port", "9", "--data", "my shop", "--instances=2", "--redis", "cluster"))
                .extracting("port", "data", "instances", "redis")
                .containsExactly(9, Path.of("my shop"), 2, RedisTopology.CLUSTER);
    }

    @ParameterizedTest
    @CsvSource({"--port,0", "--port,65536", "--port,http", "--instances,0", "--instances,9", "--redis,ring", "--fast,1"
    })
    void aBadOptionIsNamed(String option, String value) {
        assertThatThrownBy(() -> Options.parse(option, value))
                .isInstanceOf(LaunchException.class)
                .hasMessageContainingAll(option, value);
    }
}
