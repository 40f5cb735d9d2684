package dev.stockade.launcher.store;

import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A PostgreSQL server on loopback that syncs every commit to disk. */
public final class Postgres implements AutoCloseable {

    private static final String SUPERUSER = "postgres";

    // TERM would wait for every client to leave. KILL would leave the server's own children and shared memory behind.
    private static final Child.Signals SIGNALS = new Child.Signals("INT", "QUIT");

    private final Child process;
    private final int port = Ports.free();
    private final String password;

    /** Prepares a server in {@code home}, keeping the data that is there. The password is the superuser's. */
    public Postgres(Path home, Path log, String password) throws IOException {
        this.password = password;
        Path data = Folders.createPrivate(home).resolve("data");
        var programs = PostgresPrograms.find(home, data);
        var user = PostgresUser.ableToUse(home);
        Folders.createOnce(data, draft -> {
            Path passwordFile = home.resolve("password");
            Folders.writePrivate(passwordFile, password);
            user.own(draft);
            Commands.run(user.command(
                    programs.program("initdb"),
                    "--pgdata=" + draft,
                    "--username=" + SUPERUSER,
                    "--pwfile=" + passwordFile,
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale=C"));
            Files.delete(passwordFile);
        });
        user.own(data);
        var command = user.command(
                programs.program("postgres"),
                "-D",
                data.toString(),
                "--port=" + port,
                "--listen_addresses=" + Ports.LOOPBACK,
                "--unix_socket_directories=",
                "--max_connections=400",
                "--fsync=on",
                "--synchronous_commit=on");
        process = new Child("postgres", new ProcessBuilder(command).directory(home.toFile()), log, SIGNALS);
    }

    /** Starts the server, for the first time or after a crash, and waits until it answers. */
    public void start() {
        process.start();
        process.await("accept connections", () -> {
            asSuperuser("postgres").execute("select 1");
            return true;
        });
    }

    public Database asSuperuser(String database) {
        return new Database(
                "jdbc:postgresql://%s:%d/%s".formatted(Ports.LOOPBACK, port, database), SUPERUSER, password);
    }

    public int port() {
        return port;
    }

    public Child process() {
        return process;
    }

    @Override
    public void close() {
        Child.stop(List.of(process));
    }
}
