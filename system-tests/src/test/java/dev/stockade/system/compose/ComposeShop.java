package dev.stockade.system.compose;

import static dev.stockade.system.ShopClient.unique;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Ports;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Map;

/** A clone of the project, run under Compose by the manual's commands, with a project name and ports of its own. */
final class ComposeShop implements AutoCloseable {

    private final Path clone;
    private final int port = Ports.free();

    ComposeShop(Path clone, String commit) throws IOException {
        this.clone = clone;
        Commands.run("git", "clone", "--quiet", RunningShop.ROOT.toString(), clone.toString());
        run("git reset --quiet --hard " + commit);
        Files.createFile(file(".env"));
        set(Map.of(
                "COMPOSE_PROJECT_NAME",
                unique("drill"),
                "STOCKADE_PORT",
                port,
                "STOCKADE_PROMETHEUS_PORT",
                Ports.free(),
                "STOCKADE_PROXY_ADDRESS",
                Ports.LOOPBACK,
                "STOCKADE_WARM_UP_BUYERS",
                0,
                "STOCKADE_JAVA_OPTS",
                "-XX:TieredStopAtLevel=1"));
        // The dashboards have a test of their own.
        Files.writeString(file("compose.override.yaml"), "services:\n  grafana: { profiles: [left-out] }\n");
    }

    Path file(String name) {
        return clone.resolve("infra/compose").resolve(name);
    }

    void set(Map<String, ?> settings) throws IOException {
        Files.write(
                file(".env"), settings.entrySet().stream().map(Object::toString).toList(), APPEND);
    }

    String url() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    ShopClient client() {
        return new ShopClient(url(), run("sed -n s/^STOCKADE_OPERATOR_TOKEN=//p infra/compose/.env"));
    }

    /** From the project's folder. */
    String run(String command) {
        System.out.println(LocalTime.now(ZoneOffset.UTC).withNano(0) + " $ " + command);
        return Commands.run(new ProcessBuilder("bash", "-euo", "pipefail", "-c", command).directory(clone.toFile()));
    }

    String compose(String arguments) {
        return run("cd infra/compose; source common.sh; \"${compose[@]}\" " + arguments);
    }

    /** Another container takes the old address meanwhile, and says nothing. */
    void recreateUnderANewAddress(String service) {
        String before = inspect(service, "{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}");
        String network = inspect(service, "{{.HostConfig.NetworkMode}}");
        String image = inspect("redis", "{{.Image}}");
        compose("rm --stop --force " + service);
        var others = new ArrayList<String>();
        try {
            // Docker gives out the lowest address that is free.
            for (String taken = ""; !taken.equals(before); ) {
                assertThat(others).as("containers started to take %s", before).hasSizeLessThan(10);
                others.add(run("docker run --detach --network %s %s sleep 600".formatted(network, image)));
                taken = run("docker inspect --format '{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}' "
                        + others.get(others.size() - 1));
            }
            compose("up --detach --no-deps " + service + "; await_health " + service);
        } finally {
            run("docker rm --force " + String.join(" ", others));
        }
    }

    private String inspect(String service, String format) {
        return run("docker inspect --format '" + format + "' " + compose("ps -q " + service));
    }

    @Override
    public void close() throws IOException {
        Files.writeString(Path.of("target", "compose.log"), compose("logs --no-color"));
        compose("down --volumes --rmi local --timeout 1");
    }
}
