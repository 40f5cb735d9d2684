package dev.stockade.gateway.support;

import dev.stockade.web.BadSettingException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.springframework.core.env.Environment;

/** Reads optional settings. A blank one is not set, as Compose and Helm pass on those that were left empty. */
public record Settings(Environment environment) {

    public Optional<String> text(String property) {
        return Optional.of(environment.getProperty(property, "").strip()).filter(value -> !value.isEmpty());
    }

    /** Items parted by commas or spaces. */
    public List<String> list(String property) {
        return Arrays.stream(text(property).orElse("").split("[,\\s]+"))
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** An address that buyers' tokens or money depend on. */
    public Optional<String> secureUrl(String property) {
        var url = text(property);
        if (url.isPresent() && !isSecureUrl(url.get())) {
            throw new BadSettingException(property, "an https:// address (http:// only for localhost or 127.0.0.1)");
        }
        return url;
    }

    public static boolean isSecureUrl(String text) {
        try {
            var url = new URI(text);
            return url.getHost() != null
                    && ("https".equals(url.getScheme())
                            || ("http".equals(url.getScheme())
                                    && List.of("localhost", "127.0.0.1", "[::1]")
                                            .contains(url.getHost())));
        } catch (URISyntaxException malformed) {
            return false;
        }
    }
}
