package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.store.RedisClient;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.SlowLink;
import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A shop with default settings, the baselines on its stores, and the means to load and watch them. */
final class BenchmarkShop implements AutoCloseable {

    static final String GENERATOR = "wrk";

    final Baselines baselines = new Baselines();
    final SlowLink databaseLink = new SlowLink();
    final RunningShop shop;
    final Credentials credentials;
    final DirectSql sql;
    final Wrk wrk;
    final Instant readyAt;

    BenchmarkShop(int instances, String... javaOptions) throws IOException, GeneralSecurityException {
        shop = RunningShop.builder()
                .fullJit()
                .instances(instances)
                .databaseLink(databaseLink)
                .javaOptions("-Dstockade.services.cart=" + baselines.frontUrl())
                .javaOptions(javaOptions)
                .start();
        readyAt = Instant.now();
        credentials = Credentials.of(shop);
        sql = new DirectSql(shop.database());
        wrk = new Wrk(Files.createDirectory(shop.dataFolder().resolve("load")), credentials);
    }

    Operator operator() {
        return shop.client().operator();
    }

    RedisClient redis() {
        return shop.redis(shop.processes("redis").get(0));
    }

    Run run(Load load, double seconds) throws IOException {
        return run(load, seconds, new CompletableFuture<>());
    }

    Run run(Load load, double seconds, CompletableFuture<?> enough) throws IOException {
        return run(load, Wrk.CONNECTIONS, seconds, enough);
    }

    /** Sends the load, and checks the stores against its answers. */
    Run run(Load load, int connections, double seconds, CompletableFuture<?> enough) throws IOException {
        var before = new HashMap<Long, Duration>();
        programs().keySet().forEach(pid -> before.putAll(cpuTimes(pid)));
        var counts = wrk.send(load, connections, seconds, enough);
        var cpu = new TreeMap<>(Map.of(GENERATOR, counts.cpuSeconds()));
        programs()
                .forEach((pid, name) -> cpuTimes(pid).forEach((process, time) -> {
                    Duration used = time.minus(before.getOrDefault(process, Duration.ZERO));
                    cpu.merge(name, used.toMillis() / 1000.0, Double::sum);
                }));
        var run = new Run(load.success(), counts.seconds(), counts.statuses(), counts.bySecond(), cpu);
        assertThat(run.successes()).as("successes among %s", run.statuses()).isPositive();
        load.check().accept(run);
        return run;
    }

    /** What a full collection leaves on the heap. */
    double liveHeapMebibytes(String service) {
        jcmd(shop.processes(service).get(0).pid(), "GC.run");
        return shop.metric(service, "jvm_memory_used_bytes.area=\"heap\"") / (1 << 20);
    }

    static void jcmd(long pid, String command) {
        Commands.run(Commands.jdkTool("jcmd"), Long.toString(pid), command);
    }

    /** Names by process id. */
    Map<Long, String> programs() {
        var programs = new HashMap<>(baselines.programs());
        shop.state().processes().forEach(process -> programs.put(process.pid(), process.name()));
        return programs;
    }

    /** With its children, which do PostgreSQL's work. */
    private static Map<Long, Duration> cpuTimes(long pid) {
        var times = new HashMap<Long, Duration>();
        ProcessHandle.of(pid).stream()
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .forEach(
                        process -> process.info().totalCpuDuration().ifPresent(time -> times.put(process.pid(), time)));
        return times;
    }

    @Override
    public void close() throws IOException {
        baselines.close();
        shop.close();
        databaseLink.close();
    }
}
