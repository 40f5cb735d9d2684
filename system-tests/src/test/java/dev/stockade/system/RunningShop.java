package dev.stockade.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.launcher.Launcher;
import dev.stockade.launcher.ShopState;
import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.Ports;
import dev.stockade.launcher.store.Database;
import dev.stockade.launcher.store.RedisClient;
import dev.stockade.launcher.store.RedisTopology;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.SocketFactory;
import org.awaitility.Awaitility;
import tools.jackson.databind.json.JsonMapper;

/** A whole shop, started by the launcher from the built jars. Its logs stay in {@code target/shops} afterwards. */
public final class RunningShop implements AutoCloseable {

    /** The source tree. Maven and IDEs run tests in the module's folder. */
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
    private static RunningShop shared;

    private final Path data;
    private final Path logs;
    private final ProcessBuilder command;
    private final Child launcher;
    private final Thread closeAtExit = new Thread(this::remove);
    private ShopClient client;

    /** How a shop differs from the default: one of each service, single Redis, and JVMs tuned to start quickly. */
    public static final class Builder {
        private final Map<String, String> environment = new HashMap<>();
        private int instances = 1;
        private RedisTopology redis = RedisTopology.SINGLE;
        private String jit = QUICK_START + " -Dstockade.warm-up-buyers=0";
        private String javaOptions = "";
        private SlowLink link;
        private final Map<String, SlowLink> serviceLinks = new HashMap<>();

        public Builder instances(int instances) {
            this.instances = instances;
            return this;
        }

        public Builder redis(RedisTopology redis) {
            this.redis = redis;
            return this;
        }

        /** Runs the services as {@code ./run} does, for measurements. */
        public Builder fullJit() {
            jit = "";
            return this;
        }

        /** More options for every service's JVM. A {@code -Dname=value} overrides any Spring setting. */
        public Builder javaOptions(String... options) {
            javaOptions += " " + String.join(" ", options);
            return this;
        }

        /** Puts the link between the services and PostgreSQL. */
        public Builder databaseLink(SlowLink link) {
            this.link = link;
            return javaOptions(
                    "-Dspring.datasource.url=jdbc:postgresql://%s:%d/stockade".formatted(Ports.LOOPBACK, link.port()));
        }

        /** Puts a link before each instance of "order" or "inventory". */
        public Builder serviceLinks(String service, List<SlowLink> links) {
            links.forEach(each -> serviceLinks.put(service + "-service-" + (links.indexOf(each) + 1), each));
            return javaOptions("-Dstockade.services." + service + "="
                    + links.stream()
                            .map(each -> "http://" + Ports.LOOPBACK + ":" + each.port())
                            .collect(Collectors.joining(",")));
        }

        public Builder environment(String name, String value) {
            environment.put(name, value);
            return this;
        }

        public RunningShop start() {
            try {
                var shop = new RunningShop(this);
                shop.launch();
                return shop;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private RunningShop(Builder options) throws IOException {
        data = Files.createTempDirectory("stockade-shop-");
        logs = Files.createDirectories(
                Path.of("target", "shops").toAbsolutePath().resolve(data.getFileName()));
        if (options.link != null) {
            // The port is its fourth line, and is known before the launcher has published it.
            options.link.leadTo(() -> Integer.valueOf(Files.readAllLines(data.resolve("postgres/data/postmaster.pid"))
                    .get(3)));
        }
        options.serviceLinks.forEach((instance, link) -> link.leadTo(() -> portOf(instance)));
        command = launcherCommand(
                "--port=" + Ports.free(),
                "--data=" + data,
                "--instances=" + options.instances,
                "--redis=" + options.redis);
        command.environment().put("STOCKADE_JAVA_OPTS", options.jit + options.javaOptions);
        command.environment().putAll(options.environment);
        launcher = new Child("launcher", command, logs.resolve("launcher.log"), Child.Signals.USUAL);
        Runtime.getRuntime().addShutdownHook(closeAtExit);
    }

    /** From its log, since the services call one another before the launcher has published their ports. */
    private int portOf(String instance) throws IOException {
        try (var log = new Scanner(data.resolve("logs/" + instance + ".log"), UTF_8)) {
            return Integer.parseInt(log.findWithinHorizon("(?<=Tomcat initialized with port )\\d+", 0));
        }
    }

    /** This JVM's default shop, stopped at exit. Tests that share it make their own sales, and never close it. */
    public static synchronized RunningShop shared() {
        if (shared == null) {
            shared = builder().start();
        }
        return shared;
    }

    public static Builder builder() {
        return new Builder();
    }

    static ProcessBuilder launcherCommand(String... arguments) {
        var command = new ProcessBuilder(Commands.jdkTool("java"));
        command.command().addAll(List.of(QUICK_START.split(" ")));
        command.command().addAll(List.of("-Dstockade.root=" + ROOT, Launcher.class.getName()));
        command.command().addAll(List.of(arguments));
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return command;
    }

    public ShopClient client() {
        return client;
    }

    public String url() {
        return state().url();
    }

    public String operatorToken() {
        return state().operatorToken();
    }

    public Path dataFolder() {
        return data;
    }

    /** Read anew on each call: a restarted process keeps its ports and has a new pid. */
    public String launcherOutput() throws IOException {
        return Files.readString(launcher.log());
    }

    public ShopState state() {
        return ShopState.read(data);
    }

    public List<Member> processes(String name) {
        return state().processes().stream()
                .filter(process -> process.name().equals(name))
                .toList();
    }

    /** The shop's database as the superuser, who sees the schemas {@code inventory} and {@code orders}. */
    public Database database() {
        Member postgres = processes("postgres").get(0);
        String url = "jdbc:postgresql://%s:%d/stockade".formatted(Ports.LOOPBACK, postgres.port());
        return new Database(url, "postgres", postgres.password());
    }

    /** The tables with a row that matches a regular expression, in any letter case. */
    public List<String> tablesThatHold(String pattern) throws SQLException {
        var found = new ArrayList<String>();
        Database database = database();
        try (var connection = DriverManager.getConnection(database.url(), database.username(), database.password());
                var search = connection.prepareStatement("""
                        select name from (select schemaname || '.' || tablename as name from pg_tables
                                          where schemaname in ('orders', 'inventory') and tablename <> 'picture_size') tables
                        where query_to_xml(format('select 1 as hit from %s t where t::text ~* %L limit 1', name, ?::text), false, false, '')::text like '%<hit>%'
                        """)) {
            search.setString(1, pattern);
            for (var rows = search.executeQuery(); rows.next(); ) {
                found.add(rows.getString(1));
            }
        }
        return found;
    }

    public RedisClient redis(Member node) {
        return new RedisClient(SocketFactory.getDefault(), node.port(), node.password());
    }

    /** Sends a signal such as KILL, TERM, STOP or CONT. The launcher restarts a process that ends. */
    public void signal(Member process, String signal) {
        Commands.signal(signal, process.pid());
    }

    /** Calls to a service's management port, such as {@code get("/actuator/prometheus")}. */
    public Caller management(Member service) {
        return new Caller("http://%s:%d".formatted(Ports.LOOPBACK, service.managementPort()), Map.of());
    }

    /** Calls to a service as another service makes them. */
    public Caller internal(Member service) {
        String token = JsonMapper.shared()
                .readTree(data.resolve("secrets.json"))
                .get("internalToken")
                .asString();
        return new Caller(
                "http://%s:%d".formatted(Ports.LOOPBACK, service.port()), Map.of("Stockade-Internal-Token", token));
    }

    /** The sum, over the service's instances, of the Prometheus series that begin with this regular expression. */
    public double metric(String service, String series) {
        return processes(service).stream()
                .mapToDouble(instance -> metric(instance, series))
                .sum();
    }

    public double metric(Member instance, String series) {
        var pattern = Pattern.compile(series);
        return management(instance)
                .get("/actuator/prometheus")
                .text()
                .lines()
                .filter(line -> pattern.matcher(line).lookingAt())
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .reduce(Double::sum)
                .orElseThrow(() -> new AssertionError(instance.name() + " has no series " + series));
    }

    public boolean isPlayingADryRun() {
        return metric("gateway", "stockade_dry_run_playing") > 0;
    }

    /** Waits until every service says that it is ready. */
    public void awaitReady() {
        Awaitility.await()
                .atMost(Duration.ofMinutes(5))
                .until(() -> state().processes().stream()
                        .filter(process -> process.managementPort() != null)
                        .allMatch(service -> management(service)
                                        .get("/actuator/health/readiness")
                                        .status()
                                == 200));
    }

    /** Replaces the database's contents with a dump's, and has every service start afresh on it with an empty Redis. It does not wait for them. */
    public void restore(String dump) throws SQLException {
        var services = state().processes().stream()
                .filter(process -> process.managementPort() != null)
                .toList();
        services.forEach(service -> signal(service, "STOP"));
        database()
                .execute(
                        "select pg_terminate_backend(pid) from pg_stat_activity where usename in ('orders', 'inventory')");
        database().execute("drop schema orders, inventory cascade;" + dump);
        redis(processes("redis").get(0)).call("FLUSHALL");
        services.forEach(service -> signal(service, "KILL"));
    }

    /** Stops the shop as Ctrl-C does, and starts it again on the same data and address. */
    public void restart() {
        Child.stop(List.of(launcher));
        launch();
    }

    /** Stops the shop, runs {@code meanwhile}, and gives the time that it then takes to start with these further options. */
    public Duration timeRestart(Runnable meanwhile, String javaOptions) {
        command.environment().merge("STOCKADE_JAVA_OPTS", " " + javaOptions, String::concat);
        Child.stop(List.of(launcher));
        meanwhile.run();
        long start = System.nanoTime();
        launch();
        return Duration.ofNanos(System.nanoTime() - start);
    }

    /** Sends the launcher SIGKILL, and starts another on the same data and address. */
    public void crashAndRestart() throws IOException {
        Set<Integer> ports =
                Set.copyOf(state().processes().stream().map(Member::port).toList());
        launcher.kill();
        Awaitility.await("the dead launcher's processes to end")
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(() -> {
                    for (int port : ports) {
                        Ports.probe(port);
                    }
                });
        Files.delete(data.resolve(ShopState.FILE));
        launch();
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(closeAtExit);
        remove();
    }

    private void launch() {
        launcher.start();
        launcher.await("open the shop", () -> Files.exists(data.resolve(ShopState.FILE)));
        client = new ShopClient(url(), operatorToken());
    }

    private void remove() {
        Child.stop(List.of(launcher));
        Commands.succeeds(List.of("cp", "-R", data.resolve("logs") + "/.", logs.toString()));
        Folders.delete(data);
    }
}
