package dev.stockade.launcher.store;

import dev.stockade.launcher.process.LaunchException;
import java.io.InputStream;

/** Picks this machine's build from the store binaries on the class path. */
enum Platform {
    LINUX_X86("postgres-linux-x86_64.txz", "redis-server-6.2.6-v5-linux-amd64"),
    LINUX_ARM("postgres-linux-arm_64.txz", "redis-server-6.2.7-linux-arm64"),
    MAC_X86("postgres-darwin-x86_64.txz", "redis-server-6.2.6-v5-darwin-amd64"),
    MAC_ARM("postgres-darwin-arm_64.txz", "redis-server-6.2.6-v5-darwin-arm64");

    private final String postgres;
    private final String redis;

    Platform(String postgres, String redis) {
        this.postgres = postgres;
        this.redis = redis;
    }

    static Platform current() {
        String platform = System.getProperty("os.name") + " on " + System.getProperty("os.arch");
        return switch (platform) {
            case "Linux on amd64" -> LINUX_X86;
            case "Linux on aarch64" -> LINUX_ARM;
            case "Mac OS X on x86_64" -> MAC_X86;
            case "Mac OS X on aarch64" -> MAC_ARM;
            default ->
                throw new LaunchException("Install PostgreSQL and Redis: none are bundled for " + platform + ".");
        };
    }

    InputStream postgresArchive() {
        return open(postgres);
    }

    InputStream redisServer() {
        return open(redis);
    }

    private static InputStream open(String resource) {
        InputStream in = Platform.class.getResourceAsStream("/" + resource);
        if (in == null) {
            throw new LaunchException(resource + " is missing from this build. Build again on this machine.");
        }
        return in;
    }
}
