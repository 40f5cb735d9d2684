package dev.stockade.system.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A request's parameters. As at Stripe, one that the call does not take is refused. */
final class Form {
    private final Map<String, String> unread = new TreeMap<>();

    Form(String encoded) {
        for (String pair : encoded.isEmpty() ? new String[0] : encoded.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            unread.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
        }
    }

    String optional(String name) {
        return unread.remove(name);
    }

    String required(String name) {
        String value = optional(name);
        if (value == null || value.isEmpty()) {
            throw StripeState.Refused.invalid("parameter_missing", "Missing required param: " + name + ".");
        }
        return value;
    }

    long number(String name) {
        return Long.parseLong(required(name));
    }

    String url(String name) {
        String url = required(name);
        if (!url.matches("https?://\\S+")) {
            throw StripeState.Refused.invalid("url_invalid", "Not a valid URL: " + name);
        }
        return url;
    }

    List<String> list(String name) {
        return IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> optional(name + "[" + i + "]"))
                .takeWhile(Objects::nonNull)
                .toList();
    }

    void expect(String name, String value) {
        if (!required(name).equals(value)) {
            throw StripeState.Refused.invalid(null, "The stand-in knows only " + name + "=" + value + ".");
        }
    }

    void requireNoOthers() {
        if (!unread.isEmpty()) {
            throw StripeState.Refused.invalid("parameter_unknown", "Received unknown parameters: " + unread.keySet());
        }
    }
}
