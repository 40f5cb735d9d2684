package dev.stockade.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.gateway.edge.ProblemAnswers;
import dev.stockade.support.Refusal;
import io.netty.handler.timeout.ReadTimeoutException;
import io.netty.handler.timeout.WriteTimeoutException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.netty.channel.AbortedException;

/** A service that dies under a call is an outage, which callers retry, and never a fault. */
class BrokenConnectionsTest {

    @Test
    void aServiceThatHangsUpAtOnceIsUnavailable() throws IOException {
        try (var dying = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
                var gateway = TestGateway.start(
                        Map.of("stockade.services.inventory", "http://127.0.0.1:" + dying.getLocalPort()))) {
            var unused = CompletableFuture.runAsync(() -> hangUpOnEveryone(dying), task -> new Thread(task).start());

            assertThat(IntStream.range(0, 300)
                            .parallel()
                            .mapToObj(i ->
                                    gateway.operator().get("/api/admin/sales").outcome())
                            .distinct())
                    .containsExactly("503 UNAVAILABLE");
        }
    }

    @Test
    void soIsEachWayInWhichNettyReportsThat() {
        var unknownHost = new UnknownHostException("order").initCause(new RuntimeException("NXDOMAIN"));

        assertThat(new Throwable[] {
                    AbortedException.beforeSend(),
                    ReadTimeoutException.INSTANCE,
                    WriteTimeoutException.INSTANCE,
                    unknownHost
                })
                .allSatisfy(failure ->
                        assertThat(ProblemAnswers.refusalFor(failure, "trace")).isEqualTo(Refusal.UNAVAILABLE));
    }

    private static void hangUpOnEveryone(ServerSocket server) {
        try {
            while (true) {
                server.accept().close();
            }
        } catch (IOException closed) {
            assertThat(server.isClosed()).isTrue();
        }
    }
}
