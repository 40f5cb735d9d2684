package dev.stockade.support.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.support.ProcessSettings;
import dev.stockade.support.Secret;
import dev.stockade.support.Trace;
import feign.RequestTemplate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FeignCallsTest {

    @Test
    void aCallCarriesItsTraceOnceHoweverOftenItIsTried() {
        var interceptor = new FeignCalls()
                .internalHeaders(new ProcessSettings(Secret.of("s".repeat(32)), false, List.of(), Map.of()));
        Trace trace = Trace.parse(Trace.start().parent(), "shop={a},cdn=2");
        var request = new RequestTemplate();

        Trace.enter(trace);
        try {
            interceptor.apply(request);
            interceptor.apply(request);
        } finally {
            Trace.leave();
        }

        assertThat(request.headers().get("traceparent")).containsExactly(trace.parent());
        assertThat(request.headers().get("tracestate")).containsExactly("shop={a},cdn=2");
    }
}
