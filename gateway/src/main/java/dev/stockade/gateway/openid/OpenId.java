package dev.stockade.gateway.openid;

import dev.stockade.gateway.edge.Proxies;
import dev.stockade.gateway.identity.KeysAndBlocks;
import dev.stockade.gateway.identity.StaffTokens;
import dev.stockade.gateway.identity.Tokens;
import dev.stockade.support.Loop;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.server.RequestPredicates;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/**
 * OpenID Connect, from Spring Security's decoder and login client. Its filter chain is left out: it would run on every
 * buyer's call, and it keeps a sign-in under way in a session on one gateway. Unless it is set up, none of this loads.
 */
@Configuration(proxyBeanMethods = false)
@Conditional(OpenId.Wanted.class)
@EnableConfigurationProperties(OpenIdSettings.class)
class OpenId {

    /** Half a set-up counts, so that it stops the start-up and is not passed over. */
    static final class Wanted implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return Stream.of("issuer", "audience", "client-id")
                    .anyMatch(name -> !context.getEnvironment()
                            .getProperty("stockade.oidc." + name, "")
                            .isBlank());
        }
    }

    private final OpenIdSettings settings;
    private final Provider provider;
    private final BuyerIds buyerIds;

    OpenId(OpenIdSettings settings, KeysAndBlocks blocks, WebClient services, MeterRegistry meters) {
        this.buyerIds = new BuyerIds(settings, blocks, services, meters);
        this.settings = settings;
        this.provider = new Provider(settings.issuer());
    }

    @Bean
    Loop providerLoop() {
        return provider.loop();
    }

    @Bean
    ProviderTokens providerTokens() {
        return new ProviderTokens(settings, provider, buyerIds);
    }

    @Bean
    RouterFunction<ServerResponse> signInAddresses(
            ProviderTokens providerTokens,
            Tokens tokens,
            StaffTokens staffTokens,
            KeysAndBlocks blocks,
            Proxies proxies) {
        if (settings.clientId() == null) {
            return request -> Mono.empty();
        }
        var flow = new SignInFlow(
                new CodeExchange(settings, provider, providerTokens, buyerIds), tokens, staffTokens, blocks, proxies);
        return RouterFunctions.route(RequestPredicates.GET(SignInFlow.START), flow::start)
                .andRoute(RequestPredicates.GET(SignInFlow.CALLBACK), flow::finish);
    }
}
