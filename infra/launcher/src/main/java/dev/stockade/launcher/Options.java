package dev.stockade.launcher;

import dev.stockade.launcher.process.LaunchException;
import dev.stockade.launcher.store.RedisTopology;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "./run",
        description =
                "Starts a whole shop on loopback, in sandbox mode unless STOCKADE_SANDBOX is false. Ctrl-C stops it.",
        sortOptions = false,
        sortSynopsis = false)
final class Options {

    private static final int MAX_PORT = 65_535;
    private static final int MAX_INSTANCES = 8;

    @Option(names = "--port", paramLabel = "PORT", description = "The shop's port (default: ${DEFAULT-VALUE}).")
    int port = 8080;

    @Option(names = "--data", paramLabel = "DIR", description = "Where data is kept (default: ${DEFAULT-VALUE}).")
    Path data = Path.of(".stockade");

    @Option(
            names = "--instances",
            paramLabel = "N",
            description = "How many of order-service and of inventory-service (default: ${DEFAULT-VALUE}).")
    int instances = 1;

    @Option(names = "--redis", paramLabel = "TOPOLOGY", description = "single (the default), sentinel or cluster.")
    RedisTopology redis = RedisTopology.SINGLE;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this text.")
    boolean help;

    static Options parse(String... arguments) {
        var options = new Options();
        try {
            new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(arguments);
        } catch (ParameterException e) {
            throw new LaunchException(e.getMessage() + ". See ./run --help.", e);
        }
        requireBetweenOneAnd(MAX_PORT, options.port, "--port");
        requireBetweenOneAnd(MAX_INSTANCES, options.instances, "--instances");
        return options;
    }

    private static void requireBetweenOneAnd(int max, int value, String option) {
        if (value < 1 || value > max) {
            throw new LaunchException("%s takes 1 to %d, not %d.".formatted(option, max, value));
        }
    }
}
