package dev.stockade.gateway.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.gateway.support.Settings;
import dev.stockade.support.Secret;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;

class ProxiesTest {

    private final Proxies proxies = trusting("10.0.0.0/8, 192.0.2.7,fd00::/8");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            203.0.113.9 | 198.51.100.1                        | 203.0.113.9
            192.0.2.8   | 198.51.100.1                        | 192.0.2.8
            192.0.2.7   | 198.51.100.1                        | 198.51.100.1
            10.1.2.3    | 203.0.113.1, 198.51.100.1, 10.9.9.9 | 198.51.100.1
            10.1.2.3    | 198.51.100.1:4711                   | 198.51.100.1
            10.1.2.3    | 198.51.100.1, unknown               | 10.1.2.3
            10.1.2.3    | '"x, 198.51.100.1'                  | 198.51.100.1
            fd12::1     | [2001:db8:0:1::5]:4711              | 20010db800000001
            fd12::1     | 2001:db8:0:1:ffff::6                | 20010db800000001
            ::a01:203   | 198.51.100.1                        | 0000000000000000
            """)
    void theClientIsTheFirstStrangerFromTheRight(String peer, String forwardedFor, String client) {
        assertThat(proxies.client(
                        from(peer).header("X-Forwarded-For", forwardedFor).build()))
                .isEqualTo(client);
    }

    @ParameterizedTest
    @CsvSource({
        "10.1.2.3, https, shop.example, https://shop.example",
        "10.1.2.3, https, shop.example:443, https://shop.example",
        "10.1.2.3, https, shop.example:8443, https://shop.example:8443",
        "10.1.2.3, javascript, shop.example/path, http://gateway:8080",
        "203.0.113.9, https, other.example, http://gateway:8080"
    })
    void onlyATrustedProxyTellsThePublicAddress(String peer, String scheme, String host, String origin) {
        var request = from(peer).header("X-Forwarded-Proto", scheme).header("X-Forwarded-Host", host);

        assertThat(proxies.publicOrigin(request.build())).isEqualTo(origin);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ingress", "*", "10.0.0.0/33", "10.0.0.0/", "10\\..*"})
    void anythingButAddressesAndRangesIsNamed(String setting) {
        assertThatThrownBy(() -> trusting(setting)).hasMessageContainingAll("STOCKADE_TRUSTED_PROXIES", setting);
    }

    private static Proxies trusting(String setting) {
        var secret = Secret.of("s".repeat(32));
        return new Proxies(new Settings(secret, secret, 1, 1, 0, null, null, null, List.of(), List.of(setting)));
    }

    private static MockServerHttpRequest.BaseBuilder<?> from(String peer) {
        return MockServerHttpRequest.get("http://gateway:8080/sign-in")
                .remoteAddress(new InetSocketAddress(NetUtil.createInetAddressFromIpAddressString(peer), 1234));
    }
}
