package dev.stockade.gateway;

import static org.awaitility.Awaitility.await;

import dev.stockade.gateway.identity.StaffTokens;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.awaitility.core.ConditionFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.http.client.ReactorResourceFactory;

/** A real gateway in this JVM, in front of stub services. */
record TestGateway(ConfigurableApplicationContext context) implements AutoCloseable {

    static final String OPERATOR_TOKEN = "operator-" + UUID.randomUUID();
    static final String INTERNAL_TOKEN = "internal-" + UUID.randomUUID();
    static final String TOKEN_SECRET = "secret-" + UUID.randomUUID();
    static final StubServices SERVICES = new StubServices();
    static final StubProvider PROVIDER = new StubProvider();

    private static TestGateway plain;
    private static TestGateway configured;

    /** With no optional setting, on Kubernetes, where Spring Boot's own defaults are at their most trusting. */
    static synchronized TestGateway plain() {
        if (plain == null) {
            plain = start(Map.of("spring.main.cloud-platform", "kubernetes", "stockade.oidc.issuer", ""));
        }
        return plain;
    }

    /** With every optional setting. */
    static synchronized TestGateway configured() {
        if (configured == null) {
            configured = start(everySetting());
        }
        return configured;
    }

    static Map<String, String> everySetting() {
        return Map.of(
                "stockade.oidc.issuer",
                PROVIDER.url(),
                "stockade.oidc.client-id",
                StubProvider.CLIENT_ID,
                "stockade.oidc.client-secret",
                StubProvider.CLIENT_SECRET,
                "stockade.oidc.audience",
                StubProvider.AUDIENCE,
                "stockade.oidc.buyer-claim",
                StubProvider.BUYER_CLAIM,
                "stockade.oidc.scopes",
                "profile, email",
                "stockade.payment-page-url",
                "https://pay.shop.example/start",
                "stockade.cors-origins",
                "https://WWW.shop.example:443/, http://localhost:3000",
                "stockade.trusted-proxies",
                "127.0.0.1");
    }

    static TestGateway start(Map<String, String> settings) {
        var all = new HashMap<>(Map.of(
                "server.address",
                "127.0.0.1",
                "server.port",
                "0",
                "server.shutdown",
                "immediate",
                "management.server.port",
                "-1",
                "stockade.operator-token",
                OPERATOR_TOKEN,
                "stockade.internal-token",
                INTERNAL_TOKEN,
                "stockade.token-secret",
                TOKEN_SECRET,
                "stockade.services.cart",
                SERVICES.url(),
                "stockade.services.order",
                SERVICES.url(),
                "stockade.services.inventory",
                SERVICES.url()));
        all.put("logging.level.root", "error");
        all.put("stockade.warm-up-buyers", "0");
        all.putAll(settings);
        String[] arguments =
                all.entrySet().stream().map(setting -> "--" + setting).toArray(String[]::new);
        // By default, a gateway that stops takes the event loops of every other one in the JVM with it.
        var ownLoops = new ReactorResourceFactory();
        ownLoops.setUseGlobalResources(false);
        ownLoops.setShutdownQuietPeriod(Duration.ZERO);
        var application = new SpringApplication(Gateway.class);
        application.addInitializers(context ->
                ((GenericApplicationContext) context).registerBean(ReactorResourceFactory.class, () -> ownLoops));
        return new TestGateway(application.run(arguments));
    }

    static ConditionFactory soon() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofSeconds(30));
    }

    Client visitor() {
        return new Client("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port"), Map.of());
    }

    Client operator() {
        return visitor().bearing(OPERATOR_TOKEN);
    }

    Client buyer(String buyerId) {
        return visitor()
                .bearing(operator()
                        .post("/api/admin/buyer-tokens", "{\"buyerId\": \"" + buyerId + "\"}")
                        .text("token"));
    }

    Client staff(String id) {
        return visitor().bearing(context.getBean(StaffTokens.class).issue(id).token());
    }

    Client newBuyer() {
        return buyer(UUID.randomUUID().toString());
    }

    @Override
    public void close() {
        context.close();
    }
}
