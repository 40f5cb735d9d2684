package dev.stockade.system.faults;

import dev.stockade.launcher.store.RedisTopology;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The {@code -Dfaults.*} properties, which docs/reliability.md describes. */
record Settings(boolean isLong, List<RedisTopology> topologies, long seed, int visitsPerSecond, Pattern only) {

    static Settings read() {
        String length = System.getProperty("faults.length", "short");
        if (!length.matches("short|long")) {
            throw new IllegalArgumentException("faults.length is short or long, not " + length);
        }
        boolean isLong = length.equals("long");
        String topologies = System.getProperty("faults.topology", isLong ? "single,sentinel,cluster" : "sentinel");
        return new Settings(
                isLong,
                Pattern.compile(",")
                        .splitAsStream(topologies.toUpperCase(Locale.ROOT))
                        .map(RedisTopology::valueOf)
                        .toList(),
                Long.parseLong(System.getProperty("faults.seed", "1")),
                Integer.parseInt(System.getProperty("faults.pace", isLong ? "45" : "20")),
                Pattern.compile(System.getProperty("faults.only", "")));
    }
}
