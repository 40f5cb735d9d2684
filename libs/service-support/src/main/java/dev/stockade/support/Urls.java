package dev.stockade.support;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class Urls {
    private Urls() {}

    /** For an address that buyers' tokens or money depend on. */
    public static void requireSecure(String property, @Nullable String url) {
        if (url != null && !isSecure(url)) {
            throw new BadSettingException(property, "an https:// address (http:// only for localhost or 127.0.0.1)");
        }
    }

    public static boolean isSecure(String text) {
        try {
            var url = new URI(text);
            return url.getHost() != null
                    && ("https".equals(url.getScheme())
                            || ("http".equals(url.getScheme()) && isLoopback(url.getHost())));
        } catch (URISyntaxException malformed) {
            return false;
        }
    }

    public static boolean isLoopback(String host) {
        return List.of("localhost", "127.0.0.1", "[::1]").contains(host);
    }
}
