package dev.stockade.system.browser;

import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.Ports;
import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Signing in at a real Keycloak, set up as docs/sign-in.md says. The profile "keycloak" unpacks it. */
@Tag("keycloak")
class KeycloakIT extends BrowserTest {

    private static final String SECRET = UUID.randomUUID().toString();
    private static final String PASSWORD = UUID.randomUUID().toString();
    private static final int PORT = Ports.free();
    private static final String ISSUER = "http://127.0.0.1:" + PORT + "/realms/shop";

    private static Child keycloak;
    private static RunningShop live;

    KeycloakIT() {
        super(live);
    }

    @BeforeAll
    static void start() throws IOException {
        live = RunningShop.builder()
                .environment("STOCKADE_SANDBOX", "false")
                .environment("STOCKADE_OIDC_ISSUER", ISSUER)
                .environment("STOCKADE_OIDC_CLIENT_ID", "storefront")
                .environment("STOCKADE_OIDC_CLIENT_SECRET", SECRET)
                .start();
        Path home = Path.of(System.getProperty("keycloak.home"));
        Folders.delete(home.resolve("data"));
        Files.writeString(
                Files.createDirectories(home.resolve("data/import")).resolve("shop.json"),
                Files.readString(Path.of("src/test/resources/browser/keycloak-realm.json"))
                        .replace("SECRET", SECRET)
                        .replace("PASSWORD", PASSWORD)
                        .replace("SHOP", live.url()));
        var command = new ProcessBuilder(
                "sh",
                home.resolve("bin/kc.sh").toString(),
                "start-dev",
                "--import-realm",
                "--http-host=127.0.0.1",
                "--http-port=" + PORT);
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("JAVA_OPTS_APPEND", "-XX:TieredStopAtLevel=1");
        keycloak = new Child("keycloak", command, home.resolveSibling("keycloak.log"), Child.Signals.USUAL);
        keycloak.start();
        keycloak.await(
                "serve the realm", () -> new Caller(ISSUER, Map.of()).get("").status() == 200);
    }

    @AfterAll
    static void stop() {
        Child.stop(List.of(keycloak));
        live.close();
    }

    @Test
    void onePersonIsOneBuyerByTheStorefrontAndByBearerToken() {
        String sku = operator.newProduct(operator.newSale(Map.of("limitPerBuyer", 1)), 5);
        Tab tab = signInAtKeycloak(atProduct(sku).follow("Sign in to buy"), "buyer")
                .isOn(sku)
                .press("Buy now")
                .isOn("reserved for you");

        Buyer inApp = byBearerToken("app");
        inApp.lookUp(operator.ordersOf(sku).get(0).get("id").asString()).expect(200);
        inApp.buy(sku, 1).expect(409, "LIMIT_EXCEEDED");
        byBearerToken("another-app").buy(sku, 1).expect(401, "UNAUTHENTICATED");

        tab.press("Sign out").go("/#/orders").follow("Sign in");
        PlaywrightAssertions.assertThat(tab.page().locator("#password")).isVisible();
    }

    @Test
    void staffSignInOnlyUnderAVerifiedAddress() {
        operator.addStaff("staff@shop.example", "support");
        operator.addStaff("unverified@shop.example", "owner");

        signInAtKeycloak(newBrowser().go("/admin").follow("Sign in with your account"), "staff")
                .sees("Sign out")
                .sees("staff@shop.example");
        signInAtKeycloak(newBrowser().go("/admin").follow("Sign in with your account"), "unverified")
                .sees("needs a verified e-mail address")
                .doesNotSee("Sign out");
    }

    private static Tab signInAtKeycloak(Tab tab, String user) {
        tab.page().locator("#username").fill(user);
        tab.page().locator("#password").fill(PASSWORD);
        return tab.press("Sign In");
    }

    private Buyer byBearerToken(String client) {
        String token = new Caller(ISSUER, Map.of("Content-Type", "application/x-www-form-urlencoded"))
                .post(
                        "/protocol/openid-connect/token",
                        "grant_type=password&username=buyer&client_id=" + client + "&password=" + PASSWORD)
                .expect(200)
                .get("access_token")
                .asString();
        return new Buyer("buyer", token, shop.client().visitor().withToken(token));
    }
}
