package dev.stockade.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The benchmark changes the delay of connections that are in use, and bytes out of order would break them. */
class SlowLinkTest {

    @Test
    void bytesKeepTheirOrderWhileTheDelayChanges() throws IOException {
        byte[] sent = new byte[20_000];
        new Random(1).nextBytes(sent);

        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var link = new SlowLink()) {
            link.leadTo(server::getLocalPort);
            try (var near = new Socket(InetAddress.getLoopbackAddress(), link.port());
                    var far = server.accept()) {
                far.setSoTimeout(10_000);
                near.setTcpNoDelay(true);
                for (byte each : sent) {
                    link.delay(Duration.ofMillis(each < 0 ? 20 : 0));
                    near.getOutputStream().write(each);
                }

                assertThat(far.getInputStream().readNBytes(sent.length)).isEqualTo(sent);
            }
        }
    }
}
