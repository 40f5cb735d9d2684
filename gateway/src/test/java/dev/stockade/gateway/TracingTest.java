package dev.stockade.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TracingTest {

    private static final String ID = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final String PARENT = "00-" + ID + "-00f067aa0ba902b7-01";

    private final TestGateway gateway = TestGateway.plain();

    @ParameterizedTest
    @ValueSource(strings = {"/api/orders", "/api/products?sale=traced"})
    void aCallersTraceReachesTheServiceByARouteOrByTheGatewaysOwnCall(String path) {
        Reply received = gateway.newBuyer()
                .with("traceparent", PARENT)
                .with("tracestate", "shop=1,cdn=2")
                .get(path);

        assertThat(received.text("traceparent")).isEqualTo(PARENT);
        assertThat(received.text("tracestate")).isEqualTo("shop=1,cdn=2");
        assertThat(received.header("Stockade-Trace-Id")).isEqualTo(ID);
    }

    @Test
    void aProblemNamesTheCallersTrace() {
        Reply refused = gateway.visitor().with("traceparent", PARENT).get("/api/orders");

        assertThat(refused.outcome()).isEqualTo("401 UNAUTHENTICATED");
        assertThat(refused.text("traceId")).isEqualTo(ID);
    }

    @Test
    void aMalformedParentIsIgnoredWithItsState() {
        Reply received = gateway.newBuyer()
                .with("traceparent", PARENT + "0")
                .with("tracestate", "shop=1")
                .get("/api/orders");

        String started = received.header("Stockade-Trace-Id");
        assertThat(started).matches("[0-9a-f]{32}").isNotEqualTo(ID);
        assertThat(received.text("traceparent")).matches("00-" + started + "-[0-9a-f]{16}-00");
        assertThat(received.json().propertyNames()).doesNotContain("tracestate");
    }
}
