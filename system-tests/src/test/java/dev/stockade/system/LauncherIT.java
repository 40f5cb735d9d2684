package dev.stockade.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Ports;
import dev.stockade.launcher.store.Database;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {

    private final RunningShop shop = RunningShop.shared();

    @TempDir
    Path data;

    @Test
    void aTakenPortIsNamed() {
        int taken = shop.processes("gateway").get(0).port();

        assertThatThrownBy(() -> Commands.run(launcher(taken, data)))
                .hasMessageContaining("Port %d cannot be used", taken);
    }

    @Test
    void aFolderInUseIsNamedAndLeftAlone() {
        assertThatThrownBy(() -> Commands.run(launcher(Ports.free(), shop.dataFolder())))
                .hasMessageContaining("%s is in use", shop.dataFolder());
        assertThat(shop.dataFolder().resolve("state.json")).exists();
    }

    @Test
    void aServiceThatWillNotStartIsNamedAndLeavesNothingRunning() {
        var launcher = launcher(Ports.free(), data);
        launcher.environment().put("STOCKADE_JAVA_OPTS", "-XX:+NoSuchOption");

        assertThatThrownBy(() -> Commands.run(launcher))
                .hasMessageContainingAll("gateway ended before it could get ready", "Unrecognized VM option");
        assertThat(data.resolve("logs/postgres.log")).content().contains("database system is shut down");
        assertThat(data.resolve("logs/redis-1.log")).content().contains("ready to exit");
    }

    @Test
    void aKilledProcessComesBackOnItsPort() {
        Member killed = shop.processes("redis").get(0);

        shop.signal(killed, "KILL");

        await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(() -> {
            assertThat(shop.processes("redis").get(0).pid()).isNotEqualTo(killed.pid());
            assertThat(shop.redis(killed).call("PING")).isEqualTo("PONG");
        });
    }

    @Test
    void neitherServiceMayEnterTheOthersSchema() {
        Database database = shop.database();

        assertThatThrownBy(() -> database.execute("set role orders; select from inventory.flyway_schema_history"))
                .hasMessageContaining("permission denied for schema inventory");
        assertThatThrownBy(() -> database.execute("set role inventory; select from orders.flyway_schema_history"))
                .hasMessageContaining("permission denied for schema orders");
    }

    private static ProcessBuilder launcher(int port, Path data) {
        return RunningShop.launcherCommand("--port=" + port, "--data=" + data);
    }
}
