package dev.stockade.launcher;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Ports;
import dev.stockade.launcher.store.Postgres;
import dev.stockade.launcher.store.Redis;
import dev.stockade.launcher.store.RedisNode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The stores and the services of one shop, from start to stop. */
final class Shop implements AutoCloseable {

    private static final Duration WATCH_INTERVAL = Duration.ofMillis(100);
    private static final Duration ARCHIVE_AFTER = Duration.ofSeconds(15);

    private final long begun = System.nanoTime();
    private final DataFolder folder;
    private final Options options;
    private final Path logs;
    private final Secrets secrets;
    private final ServiceJars jars;
    private final Postgres postgres;
    private final Redis redis;
    private final Map<Instance, Child> services = new LinkedHashMap<>();
    private final Thread archiver = new Thread(this::archiveClasses, "class-archives");

    Shop(Path root, DataFolder folder, Options options) throws IOException {
        this.folder = folder;
        this.options = options;
        String topology = options.redis.name().toLowerCase(Locale.ROOT);
        System.out.printf("Starting a shop in %s, with %s Redis%n", options.data, topology);
        logs = folder.newLogs();
        secrets = Secrets.keptIn(folder.resolve("secrets.json"));
        jars = new ServiceJars(root, folder.resolve("services"));
        postgres = new Postgres(folder.resolve("postgres"), logs.resolve("postgres.log"), secrets.postgres());
        redis = new Redis(folder.resolve("redis-" + topology), logs, options.redis, secrets.redis(), false);
    }

    void start() throws IOException, SQLException {
        postgres.start();
        var database = ShopDatabase.prepare(postgres);
        reportReady("PostgreSQL");
        redis.start();
        reportReady("Redis");

        jars.unpack();
        var wiring = new Wiring(
                Instance.plan(options), secrets, database.orders(), database.inventory(), redis.springProperties());
        for (Instance instance : wiring.instances()) {
            services.put(instance, child(instance, wiring));
        }
        services.values().forEach(Child::start);
        services.forEach((instance, child) -> {
            child.await("get ready", instance::isReady);
            reportReady(instance.label());
        });

        ShopState state = state();
        folder.publish(state);
        archiver.start();
        System.out.printf(
                """

                Stockade is open%4$s. Ctrl-C stops it.
                  Shop            %s
                  Operator's page %1$s/admin
                  Operator token  %s
                  Logs            %s
                """,
                state.url(),
                state.operatorToken(),
                logs,
                Wiring.isSandbox(System.getenv()) ? ", in sandbox mode" : ", with sandbox mode off");
    }

    void superviseUntilInterrupted() {
        var supervisor = new Supervisor(Stream.of(
                        Stream.of(postgres.process()), redisNodes().map(RedisNode::process), services.values().stream())
                .flatMap(children -> children)
                .toList());
        while (!Thread.interrupted()) {
            if (supervisor.restartEnded(System.nanoTime())) {
                try {
                    folder.publish(state());
                } catch (IOException e) {
                    System.out.println("state.json is out of date: " + e);
                }
            }
            LockSupport.parkNanos(WATCH_INTERVAL.toNanos());
        }
    }

    @Override
    public void close() {
        System.out.println("Stopping");
        archiver.interrupt();
        for (Service service : Service.values()) {
            Child.stop(services.values().stream()
                    .filter(child -> child.name().equals(service.module()))
                    .toList());
        }
        redis.close();
        postgres.close();
    }

    private void archiveClasses() {
        try {
            // By then the first dry run has loaded the classes of a checkout too.
            Thread.sleep(ARCHIVE_AFTER.toMillis());
            for (Service service : Service.values()) {
                jars.archiveOf(service).makeIfMissing(logs.resolve("class-archives.log"));
            }
        } catch (IOException e) {
            System.out.println("The next start will be no faster than this one: " + e);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private Child child(Instance instance, Wiring wiring) {
        // Run from the copies' folder, since Spring Boot reads any application.properties in the working directory.
        var builder = new ProcessBuilder(jars.command(instance))
                .directory(jars.copies().toFile());
        builder.environment().clear();
        builder.environment().putAll(wiring.environment(instance, System.getenv()));
        Path log = logs.resolve(instance.label() + ".log");
        return new Child(instance.service().module(), builder, log, Child.Signals.USUAL);
    }

    private ShopState state() {
        List<Member> members = new ArrayList<>();
        services.forEach(
                (instance, child) -> members.add(Member.of(child, instance.port(), instance.managementPort(), null)));
        members.add(Member.of(postgres.process(), postgres.port(), null, secrets.postgres()));
        redisNodes().forEach(node -> members.add(Member.of(node.process(), node.port(), null, secrets.redis())));
        return new ShopState("http://" + Ports.LOOPBACK + ":" + options.port, secrets.operatorToken(), members);
    }

    private Stream<RedisNode> redisNodes() {
        return Stream.concat(redis.nodes().stream(), redis.sentinels().stream());
    }

    private void reportReady(String what) {
        System.out.printf(
                "  %3d s  %s is ready%n",
                Duration.ofNanos(System.nanoTime() - begun).toSeconds(), what);
    }
}
