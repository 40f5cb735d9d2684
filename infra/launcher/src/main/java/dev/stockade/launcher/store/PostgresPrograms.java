package dev.stockade.launcher.store;

import static java.util.Objects.requireNonNull;

import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.LaunchException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tukaani.xz.XZInputStream;

/** One installation of PostgreSQL's server programs. */
record PostgresPrograms(Path bin, int major) {

    private static final String SETTING = "STOCKADE_POSTGRES_BIN";
    private static final int OLDEST_MAJOR = 15;
    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");

    /**
     * The newest installed PostgreSQL, or else the bundled one, unpacked under {@code home}. A data folder belongs to
     * the major version that made it, so where {@code data} exists only that version will do.
     */
    static PostgresPrograms find(Path home, Path data) throws IOException {
        Path versionFile = data.resolve("PG_VERSION");
        Optional<Integer> needed = Files.exists(versionFile)
                ? Optional.of(Integer.valueOf(Files.readString(versionFile).strip()))
                : Optional.empty();
        String chosen = System.getenv(SETTING);
        PostgresPrograms programs;
        if (chosen == null) {
            Optional<PostgresPrograms> installed = installed()
                    .filter(found -> found.major >= OLDEST_MAJOR && found.major == needed.orElse(found.major))
                    .max(Comparator.comparingInt(PostgresPrograms::major));
            programs = installed.isPresent() ? installed.get() : bundled(home);
        } else {
            programs = chosen.equals("bundled") ? bundled(home) : at(Path.of(chosen));
        }
        if (programs.major != needed.orElse(programs.major)) {
            throw new LaunchException(
                    "%s was made by PostgreSQL %d, but only %d was found. Install %2$d, or set %s to its bin folder."
                            .formatted(data, needed.orElseThrow(), programs.major, SETTING));
        }
        return programs;
    }

    String program(String name) {
        return bin.resolve(name).toString();
    }

    private static Stream<PostgresPrograms> installed() {
        List<Path> folders = new ArrayList<>();
        Commands.onPath("initdb").ifPresent(initdb -> folders.add(requireNonNull(initdb.getParent())));
        // Debian and Ubuntu keep the server programs off the PATH.
        File[] versions = new File("/usr/lib/postgresql").listFiles();
        Stream.ofNullable(versions)
                .flatMap(Stream::of)
                .forEach(v -> folders.add(v.toPath().resolve("bin")));
        return folders.stream()
                .filter(bin -> Files.isExecutable(bin.resolve("postgres")))
                .map(PostgresPrograms::at);
    }

    private static PostgresPrograms bundled(Path home) throws IOException {
        Path unpacked = Folders.createOnce(home.resolve("programs"), folder -> {
            Path tar = folder.resolve("postgres.tar");
            try (var archive = new XZInputStream(Platform.current().postgresArchive())) {
                Files.copy(archive, tar);
            }
            Commands.run("tar", "-xof", tar.toString(), "-C", folder.toString());
            Files.delete(tar);
        });
        return at(unpacked.resolve("bin"));
    }

    private static PostgresPrograms at(Path bin) {
        var version = VERSION.matcher(Commands.run(bin.resolve("postgres").toString(), "--version"));
        if (!version.find()) {
            throw new LaunchException(bin + " does not hold PostgreSQL.");
        }
        return new PostgresPrograms(bin.toAbsolutePath(), Integer.parseInt(version.group(1)));
    }
}
