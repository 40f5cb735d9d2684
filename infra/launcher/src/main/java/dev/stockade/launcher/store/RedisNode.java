package dev.stockade.launcher.store;

import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Ports;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** One Redis or Sentinel process. It keeps its port and its files through restarts. */
public final class RedisNode {

    private final Child process;
    private final Path folder;
    private final RedisClient client;

    RedisNode(Child process, Path folder, RedisClient client) {
        this.process = process;
        this.folder = folder;
        this.client = client;
    }

    public int port() {
        return client.port();
    }

    public String address() {
        return Ports.LOOPBACK + ":" + port();
    }

    public Child process() {
        return process;
    }

    /** See {@link RedisClient#call}. */
    public String call(String... command) {
        return client.call(command);
    }

    public boolean isMaster() {
        try {
            return saysItIsMaster();
        } catch (UncheckedIOException dropped) {
            // Sentinel disconnects a node's clients as it changes the node's role.
            return saysItIsMaster();
        }
    }

    private boolean saysItIsMaster() {
        return process.isAlive() && call("ROLE").startsWith("master");
    }

    /** Starts the node unless it runs, and waits until it answers. */
    public void start() {
        process.start();
        process.await("answer", () -> call("PING").equals("PONG"));
    }

    public void kill() {
        process.kill();
    }

    public void restart() {
        kill();
        start();
    }

    /** Stops the process where it is, with its connections left open, as a hung server's are. */
    public void freeze() {
        process.signal("STOP");
    }

    public void thaw() {
        process.signal("CONT");
    }

    void awaitReply(String goal, String expected, String... command) {
        process.await(goal, () -> call(command).contains(expected));
    }

    Path file(String name) {
        return folder.resolve(name);
    }
}
