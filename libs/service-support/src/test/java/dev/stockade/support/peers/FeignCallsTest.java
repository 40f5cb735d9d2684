package dev.stockade.support.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.support.ProcessSettings;
import dev.stockade.support.Secret;
import dev.stockade.support.Trace;
import feign.Feign;
import feign.Request;
import feign.RequestLine;
import feign.RequestTemplate;
import feign.hc5.ApacheHttp5Client;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hc.client5.http.ConnectTimeoutException;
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

    @Test
    void aHostThatTakesNoConnectionIsTriedAgainAndOneThatGivesNoAnswerIsNot() throws IOException {
        var attempts = new AtomicInteger();
        var queued = new ArrayList<Socket>();
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var client = Feign.builder()
                    .client(new ApacheHttp5Client())
                    .options(new Request.Options(Duration.ofMillis(200), Duration.ofMillis(200), false))
                    .retryer(new FeignCalls().onceMoreElsewhere())
                    .requestInterceptor(request -> attempts.incrementAndGet())
                    .target(Ping.class, "http://127.0.0.1:" + silent.getLocalPort());

            assertThatThrownBy(client::ping).hasCauseExactlyInstanceOf(SocketTimeoutException.class);
            assertThat(attempts).hasValue(1);

            // The kernel drops further attempts once its queue of connections is full, as a lost host would.
            assertThatThrownBy(() -> {
                        while (queued.size() < 100) {
                            queued.add(new Socket());
                            queued.get(queued.size() - 1).connect(silent.getLocalSocketAddress(), 200);
                        }
                    })
                    .isInstanceOf(SocketTimeoutException.class);
            assertThatThrownBy(client::ping).hasCauseInstanceOf(ConnectTimeoutException.class);
            assertThat(attempts).hasValue(3);
        } finally {
            for (Socket socket : queued) {
                socket.close();
            }
        }
    }

    interface Ping {
        @RequestLine("GET /")
        void ping();
    }
}
