package dev.stockade.system.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.process.Commands;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.redisson.config.ReadMode;

/** A JVM of its own that buys under Redisson's lock, so that a test can freeze it, watchdog and all. */
final class RedissonBuyer implements AutoCloseable {

    private static final String HAS_READ = "has read the stock";
    private static final String SOLD = "sold";

    private final Process process;
    private final BufferedReader says;

    /** Returns once the buyer holds the lock and has read the stock. */
    RedissonBuyer(ShopRedis redis, String sku) throws IOException {
        var command = new ProcessBuilder(
                Commands.jdkTool("java"),
                "-XX:TieredStopAtLevel=1",
                RedissonBuyer.class.getName(),
                redis.address(),
                sku);
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        command.environment().put("REDIS_PASSWORD", redis.password());
        process = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        says = process.inputReader(StandardCharsets.UTF_8);
        assertThat(says.lines().anyMatch(HAS_READ::equals)).as(HAS_READ).isTrue();
    }

    void freeze() {
        Commands.signal("STOP", process.pid());
    }

    /** Thaws it, lets it go on, and says whether it sold a unit. */
    boolean finish() throws IOException {
        Commands.signal("CONT", process.pid());
        process.getOutputStream().close();
        return says.lines().anyMatch(SOLD::equals);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    public static void main(String[] arguments) {
        var recipes = new Recipes(ShopRedis.connect(arguments[0], System.getenv("REDIS_PASSWORD"), ReadMode.MASTER));
        boolean sold = recipes.underRedissonLock(arguments[1], () -> {
            System.out.println(HAS_READ);
            try {
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        System.out.println(sold ? SOLD : "refused");
        System.exit(0);
    }
}
