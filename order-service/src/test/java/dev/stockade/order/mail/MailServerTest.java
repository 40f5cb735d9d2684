package dev.stockade.order.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.contracts.ShopProfile;
import dev.stockade.contracts.SignIn;
import dev.stockade.support.Secret;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a server that refuses at one chosen step, which a real one cannot be made to. */
class MailServerTest {
    @ParameterizedTest
    @CsvSource({
        "RCPT,550,REFUSED",
        "RCPT,451,PUT_OFF",
        "RCPT,530,OF_THE_SERVER",
        "MAIL,550,OF_THE_SERVER",
        "MAIL,421,OF_THE_SERVER",
        "DATA,554,REFUSED",
        "DATA,452,PUT_OFF"
    })
    void onlyARefusalOfTheMailItselfEndsItsWait(String step, int code, MailServer.Fault fault) throws IOException {
        try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var served = CompletableFuture.runAsync(() -> refuse(listener, step, code));
            var server = new MailServer(
                    new MailSettings(Secret.of("smtp://127.0.0.1:" + listener.getLocalPort()), "shop@shop.example", 1));
            var mail = new Mail(
                    "key",
                    "ann",
                    "ann@example.com",
                    null,
                    new Letter.Code(UUID.randomUUID(), SignIn.Audience.BUYER),
                    null);
            var draft = new Draft(
                    "Hello", List.of(), new ShopProfile("Shop", null, null, List.of("en"), Map.of()), null, "en");
            assertThat(server.send(Map.of(mail, draft)))
                    .containsExactly(Map.entry(mail, new MailServer.Failure(fault, code + " No")));
            served.join();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "http://host,a@b.example,URL",
        "smtp://user:p@ss@host,a@b.example,URL",
        "smtp://host/path,a@b.example,URL",
        "smtp://host,,FROM",
        "smtp://host,shop,FROM"
    })
    void aBadSettingIsNamedWithoutItsValue(String url, String from, String named) {
        assertThatThrownBy(() -> new MailSettings(Secret.of(url), from, 1))
                .hasMessageStartingWith("Set STOCKADE_MAIL_" + named)
                .hasMessageNotContaining("p@ss@");
    }

    private static void refuse(ServerSocket listener, String step, int code) {
        try (var socket = listener.accept();
                var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                var out = new PrintStream(socket.getOutputStream(), true, UTF_8)) {
            out.print("220 Hello\r\n");
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                out.print(
                        line.startsWith(step)
                                ? code + " No\r\n"
                                : line.startsWith("QUIT") ? "221 Bye\r\n" : "250 Fine\r\n");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
