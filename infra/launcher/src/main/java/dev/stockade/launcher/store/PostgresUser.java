package dev.stockade.launcher.store;

import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.LaunchException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Who runs PostgreSQL, which refuses to run as root. A plain other user could not reach into a mode-700 folder. */
enum PostgresUser {
    CURRENT(""),

    /** Root, under another number in a user namespace. */
    RENUMBERED_ROOT("unshare --map-user=65534 --map-group=65534"),

    /** For containers, which mostly forbid user namespaces: nobody, keeping the right to enter any folder. */
    NOBODY("setpriv --reuid=65534 --regid=65534 --clear-groups --securebits=+no_setuid_fixup"
            + " --inh-caps=+dac_override --ambient-caps=+dac_override");

    private final String prefix;

    PostgresUser(String prefix) {
        this.prefix = prefix;
    }

    static PostgresUser ableToUse(Path folder) {
        if (!Commands.run("id", "-u").equals("0")) {
            return CURRENT;
        }
        return Stream.of(RENUMBERED_ROOT, NOBODY)
                .filter(user -> Commands.succeeds(user.command("test", "-w", folder.toString())))
                .findFirst()
                .orElseThrow(
                        () -> new LaunchException(
                                "PostgreSQL does not run as root, and neither unshare nor setpriv works here. Run as another user."));
    }

    List<String> command(String... command) {
        return Stream.concat(Stream.of(prefix.split(" ")).filter(word -> !word.isEmpty()), Stream.of(command))
                .toList();
    }

    /** PostgreSQL insists on owning its data folder. */
    void own(Path folder) {
        if (this != CURRENT) {
            Commands.run("chown", "-R", this == NOBODY ? "65534:65534" : "0:0", folder.toString());
        }
    }
}
