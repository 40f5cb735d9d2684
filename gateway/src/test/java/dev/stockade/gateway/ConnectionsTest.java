package dev.stockade.gateway;

import static dev.stockade.gateway.TestGateway.soon;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConnectionsTest {

    @Test
    void idleConnectionsLeaveRoomForNewcomersAndOneTooManyIsClosed() throws IOException {
        try (var gateway = TestGateway.start(Map.of("stockade.max-connections", "4"));
                var first = connect(gateway);
                var second = connect(gateway);
                var third = connect(gateway)) {
            for (Socket early : List.of(first, second, third)) {
                assertThat(headOfAnswer(early))
                        .contains("HTTP/1.1 200 OK")
                        .noneMatch("Connection: close"::equalsIgnoreCase);
            }

            try (var fourth = connect(gateway);
                    var fifth = connect(gateway)) {
                assertThat(fifth.getInputStream().read()).isEqualTo(-1);
                assertThat(headOfAnswer(fourth))
                        .contains("HTTP/1.1 200 OK")
                        .anyMatch("Connection: close"::equalsIgnoreCase);
            }

            soon().ignoreExceptions()
                    .until(() -> gateway.visitor().get("/favicon.svg").status() == 200);
        }
    }

    private static Socket connect(TestGateway gateway) throws IOException {
        var url = URI.create(gateway.visitor().url());
        var socket = new Socket(url.getHost(), url.getPort());
        socket.setSoTimeout(30_000);
        return socket;
    }

    private static List<String> headOfAnswer(Socket socket) throws IOException {
        socket.getOutputStream().write("GET /favicon.svg HTTP/1.1\r\nHost: shop\r\n\r\n".getBytes(US_ASCII));
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .toList();
    }
}
