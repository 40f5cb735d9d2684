package dev.stockade.gateway.openid;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import dev.stockade.gateway.support.PolledSnapshot;
import dev.stockade.support.Loop;
import dev.stockade.support.Urls;
import io.netty.channel.ChannelOption;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

/**
 * The provider's addresses and signing keys. Spring's own key source fetches once for every token with an unknown key
 * id, which any stranger can send, and never notices that a key has been withdrawn.
 */
final class Provider {

    static final Duration KEY_REFRESH = Duration.ofMinutes(5);
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    private static final PolledSnapshot.Pace PACE =
            new PolledSnapshot.Pace(KEY_REFRESH, Duration.ofSeconds(1), TIMEOUT);
    private static final int MAX_ANSWER_BYTES = 256 * 1024;
    private static final int CONNECT_MILLIS = 2000;

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Discovery(
            String issuer,
            @JsonProperty("jwks_uri") String keysUrl,

            @JsonProperty("authorization_endpoint") @Nullable
            String authorizationUrl,

            @JsonProperty("token_endpoint") @Nullable String tokenUrl,
            @JsonProperty("userinfo_endpoint") @Nullable String userInfoUrl,

            @JsonProperty("token_endpoint_auth_methods_supported") @Nullable
            List<String> clientAuthentication) {}

    private record Published(Discovery discovery, JWKSet keys) {}

    private final String issuer;
    private final PolledSnapshot<Published> snapshot = new PolledSnapshot<>(PACE, this::read);
    /** Its own connections, so that a slow provider takes none from the services. */
    private final WebClient http = WebClient.builder()
            .clientConnector(new ReactorClientHttpConnector(HttpClient.create(ConnectionProvider.builder("openid")
                            .maxConnections(CodeExchange.MAX_IN_FLIGHT + 1)
                            .maxIdleTime(Duration.ofSeconds(2))
                            .build())
                    .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)))
            .codecs(codecs -> codecs.defaultCodecs().maxInMemorySize(MAX_ANSWER_BYTES))
            .build();

    Provider(String issuer) {
        this.issuer = issuer;
    }

    Loop loop() {
        return snapshot.loop("openid-provider");
    }

    WebClient http() {
        return http;
    }

    Mono<Discovery> discovery() {
        var copy = snapshot.latest();
        return (copy == null ? snapshot.next() : Mono.just(copy.value())).map(Published::discovery);
    }

    /** Known keys go on working while the provider is down. An unknown one may be new, so it waits for a fresh list. */
    Flux<JWK> keysFor(JWSHeader header) {
        var selector = new JWKSelector(JWKMatcher.forJWSHeader(header));
        var copy = snapshot.latest();
        List<JWK> known =
                copy == null ? List.of() : selector.select(copy.value().keys());
        return known.isEmpty()
                ? snapshot.next().flatMapIterable(published -> selector.select(published.keys()))
                : Flux.fromIterable(known);
    }

    private Mono<Published> read() {
        return get(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration", Discovery.class)
                .doOnNext(this::check)
                .flatMap(discovery -> get(discovery.keysUrl(), String.class)
                        .flatMap(keys -> Mono.fromCallable(() -> new Published(discovery, JWKSet.parse(keys)))))
                .timeout(TIMEOUT);
    }

    private <T> Mono<T> get(String url, Class<T> type) {
        return http.get().uri(URI.create(url)).retrieve().bodyToMono(type);
    }

    private void check(Discovery discovery) {
        if (!issuer.equals(discovery.issuer())) {
            throw new IllegalStateException("STOCKADE_OIDC_ISSUER is %s, but the provider calls itself %s"
                    .formatted(issuer, discovery.issuer()));
        }
        for (String url : new String[] {discovery.keysUrl(), discovery.authorizationUrl(), discovery.tokenUrl()}) {
            if (url != null && !Urls.isSecure(url)) {
                throw new IllegalStateException("The provider publishes an address that is not https: " + url);
            }
        }
    }
}
