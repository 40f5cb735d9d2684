package dev.stockade.system.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.sun.net.httpserver.HttpServer;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two receivers, of which one refuses everything until it is mended. */
class WebhooksIT extends BrowserTest {

    private static final Queue<String> ACCEPTED = new ConcurrentLinkedQueue<>();
    private static volatile boolean mended;
    private static HttpServer receivers;
    private static RunningShop sending;

    WebhooksIT() {
        super(sending);
    }

    @BeforeAll
    static void openShop() throws IOException {
        receivers = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receivers.createContext("/", call -> {
            try (call) {
                String path = call.getRequestURI().getPath();
                boolean accepts = mended || path.equals("/good");
                if (accepts) {
                    ACCEPTED.add(path + " "
                            + call.getRequestHeaders()
                                    .getFirst("webhook-signature")
                                    .split(" ", -1)
                                    .length);
                }
                call.sendResponseHeaders(accepts ? 204 : 401, -1);
            }
        });
        receivers.start();
        String origin = "http://127.0.0.1:" + receivers.getAddress().getPort();
        sending = RunningShop.builder()
                .environment("STOCKADE_WEBHOOKS_URLS", origin + "/good," + origin + "/hush")
                .environment("STOCKADE_WEBHOOKS_SECRET", newSecret() + "," + newSecret() + " " + newSecret())
                .start();
    }

    @AfterAll
    static void closeShop() {
        sending.close();
        receivers.stop(0);
    }

    @Test
    void anOwnerSeesWhatAReceiverRefusesAndSendsItAgain() {
        String sku = operator.newProduct(5);
        Stream.generate(shop.client()::newBuyer)
                .limit(3)
                .forEach(buyer -> buyer.buy(sku, 1).expect(201));
        Tab console = atConsole("")
                .follow("Set-up")
                .follow("Webhooks")
                .sees("It answered 401.")
                .doesNotSee("hush");
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            shop.database()
                    .execute("update orders.outbox set attempts = 14, due_at = now() where attempts between 1 and 13");
            return operator.http()
                            .get("/api/admin/webhooks")
                            .expect(200)
                            .at("/items/1/givenUp")
                            .asInt()
                    == 3;
        });
        assertThat(operator.all("/api/admin/webhooks/failures")).hasSize(3);
        PlaywrightAssertions.assertThat(console.page().locator(".badge:text-is('Given up')"))
                .hasCount(3);
        inspect("console-webhooks", console);

        mended = true;
        console.button("Send again").first().dblclick();
        console.sees("Being sent again: 1.");
        PlaywrightAssertions.assertThat(console.button("Send again")).hasCount(2);
        console.press("Send all again").sees("No delivery is failing.");

        assertThat(ACCEPTED)
                .as("each event once, with the number of its signatures")
                .containsExactlyInAnyOrder("/good 1", "/good 1", "/good 1", "/hush 2", "/hush 2", "/hush 2");
        console.go("/admin#/access-changes").sees("Webhooks sent again");
    }

    private static String newSecret() {
        return "whsec_" + Base64.getEncoder().encodeToString(new SecureRandom().generateSeed(32));
    }
}
