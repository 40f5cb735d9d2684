package dev.stockade.gateway.edge;

import dev.stockade.gateway.support.Settings;
import dev.stockade.support.BadSettingException;
import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;

/** Where a request came from and was sent to. Anyone can write X-Forwarded headers, so only listed proxies count. */
@Component
public class Proxies {

    private static final String SETTING = "stockade.trusted-proxies";
    private static final Pattern RANGE = Pattern.compile("([^/]+)(?:/([0-9]{1,3}))?");
    /** Some proxies write 192.0.2.1:4711 or [2001:db8::1]:4711. */
    private static final Pattern WITH_PORT = Pattern.compile("([0-9.]+|\\[.+]):[0-9]+");

    private static final Pattern HOST = Pattern.compile("(?:[A-Za-z0-9.-]+|\\[[0-9A-Fa-f:]+])(?::[0-9]{1,5})?");

    private record Range(InetAddress network, int freeBits) {
        boolean contains(InetAddress address) {
            return address.getClass() == network.getClass() && prefixOf(address).equals(prefixOf(network));
        }

        private BigInteger prefixOf(InetAddress address) {
            return new BigInteger(1, address.getAddress()).shiftRight(freeBits);
        }
    }

    private final List<Range> trusted;

    Proxies(Settings settings) {
        this.trusted = settings.trustedProxies().stream().map(Proxies::range).toList();
    }

    /** Who is calling, for a rate limit: an IPv4 address, or the /64 that one IPv6 subscriber can choose from. */
    public String client(ServerHttpRequest request) {
        InetAddress client = peer(request);
        // Each proxy appends its own caller, so what stands left of the first stranger is that stranger's invention.
        List<String> hops = items(request, "X-Forwarded-For");
        for (int i = hops.size() - 1; i >= 0 && isTrusted(client); i--) {
            var withPort = WITH_PORT.matcher(hops.get(i));
            InetAddress hop =
                    NetUtil.createInetAddressFromIpAddressString(withPort.matches() ? withPort.group(1) : hops.get(i));
            if (hop == null) {
                break;
            }
            client = hop;
        }
        if (client instanceof Inet6Address) {
            return HexFormat.of().formatHex(client.getAddress(), 0, 8);
        }
        return client == null ? "" : client.getHostAddress();
    }

    /** The shop's address as the browser sees it, such as {@code https://shop.example}. */
    public String publicOrigin(ServerHttpRequest request) {
        URI direct = request.getURI();
        String scheme = forwarded(request, "X-Forwarded-Proto")
                .filter(List.of("http", "https")::contains)
                .orElse(direct.getScheme());
        String host = forwarded(request, "X-Forwarded-Host")
                .filter(HOST.asMatchPredicate())
                .orElse(direct.getRawAuthority());
        return scheme + "://" + host.replaceFirst(scheme.equals("https") ? ":443$" : ":80$", "");
    }

    private Optional<String> forwarded(ServerHttpRequest request, String header) {
        return isTrusted(peer(request)) ? items(request, header).stream().findFirst() : Optional.empty();
    }

    /** Split at every comma. Spring's own splitting honours quotes, with which a caller could hide the proxy's item. */
    private static List<String> items(ServerHttpRequest request, String header) {
        return request.getHeaders().getOrEmpty(header).stream()
                .flatMap(line -> Arrays.stream(line.split(",")))
                .map(String::strip)
                .toList();
    }

    private boolean isTrusted(@Nullable InetAddress address) {
        return address != null && trusted.stream().anyMatch(range -> range.contains(address));
    }

    private static @Nullable InetAddress peer(ServerHttpRequest request) {
        InetSocketAddress remote = request.getRemoteAddress();
        return remote == null ? null : remote.getAddress();
    }

    private static Range range(String text) {
        var parts = RANGE.matcher(text);
        InetAddress network = parts.matches() ? NetUtil.createInetAddressFromIpAddressString(parts.group(1)) : null;
        if (network != null) {
            int bits = network.getAddress().length * Byte.SIZE;
            int fixedBits = parts.group(2) == null ? bits : Integer.parseInt(parts.group(2));
            if (fixedBits <= bits) {
                return new Range(network, bits - fixedBits);
            }
        }
        throw new BadSettingException(SETTING, "IP addresses or ranges, like 10.0.0.0/8,192.0.2.7, and not " + text);
    }
}
