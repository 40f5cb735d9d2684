package dev.stockade.system.access;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Crowd;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EmailSignInIT {
    private final RunningShop shop = RunningShop.shared();
    private final ShopClient client = shop.client();
    private final String email = unique("Ann") + "@Example.com";

    @Test
    void aCodeWorksOnceAndLetterCaseTellsNoAddressApart() {
        String request = client.askForCode(email);
        String code = client.latestCodeFor(email.toUpperCase(Locale.ROOT));
        assertThat(Crowd.of(4, n -> client.enterCode(request, code).status()))
                .containsExactlyInAnyOrder(201, 401, 401, 401);
        Buyer buyer = client.signInByEmail(email);
        assertThat(client.signInByEmail(email.toLowerCase(Locale.ROOT)).id())
                .isEqualTo(buyer.id())
                .doesNotContainIgnoringCase("example");
        assertThat(buyer.http()
                        .get("/api/orders/defaults")
                        .expect(200)
                        .get("email")
                        .asString())
                .isEqualToIgnoringCase(email);
    }

    @Test
    void aLostAnswerDoesNotUseTheCodeUp() {
        var proof = Map.of("requestId", client.askForCode(email), "code", client.latestCodeFor(email));
        assertThat(Stream.of("mine", "mine", "theirs")
                        .map(key -> client.visitor()
                                .withKey(key)
                                .post("/api/sign-in/tokens", proof)
                                .status()))
                .containsExactly(201, 201, 401);
    }

    @Test
    void aStrangerCannotLockABuyerOut() {
        String own = client.askForCode(email);
        String ownCode = client.latestCodeFor(email);
        String strangers = null;
        for (int i = 0; i < 4; i++) {
            strangers = client.askForCode(email);
            for (int guess = 0; guess < 5; guess++) {
                client.enterCode(strangers, "wrong").expect(401, "UNAUTHENTICATED");
            }
        }
        Caller impatient = client.visitor().withPatience(Duration.ZERO);
        for (String flooded : List.of(email, email.replace("@", "+tag@"))) {
            await().untilAsserted(() -> assertThat(impatient
                            .post("/api/sign-in/codes", Map.of("email", flooded))
                            .expect(429, "RATE_LIMITED")
                            .get("detail")
                            .asString())
                    .contains("this mailbox"));
        }
        client.enterCode(strangers, client.latestCodeFor(email)).expect(401);
        client.enterCode(strangers, linkSecret()).expect(201);
        client.enterCode(own, ownCode).expect(201);
    }

    @Test
    void aCodeLastsTenMinutesAndALinkAnHour() throws SQLException {
        for (int minutes : new int[] {11, 61}) {
            String request = client.askForCode(email);
            shop.database()
                    .execute("update orders.sign_in_request set at = at - interval '%d minutes' where id = '%s'"
                            .formatted(minutes, request));
            client.enterCode(request, client.latestCodeFor(email)).expect(401);
            client.enterCode(request, linkSecret()).expect(minutes < 60 ? 201 : 401);
        }
    }

    @Test
    void noTableHoldsACodeOrALink() throws SQLException {
        client.askForCode(email);
        assertThat(shop.tablesThatHold(linkSecret())).isEmpty();
        assertThat(shop.tablesThatHold("\\m" + client.latestCodeFor(email) + "[\",)]"))
                .doesNotContain("orders.mail", "orders.sign_in_request");
    }

    @Test
    void aTurnAndALapsedHoldAreMailedInTheBuyersLanguage() {
        Operator operator = client.operator();
        String request = client.visitor()
                .withHeader("Accept-Language", "fr, zh-CN;q=0.8")
                .post("/api/sign-in/codes", Map.of("email", email))
                .expect(202)
                .get("requestId")
                .asString();
        Buyer buyer = client.buyer(client.enterCode(request, client.latestCodeFor(email)));
        String sale = operator.newSale(
                Map.of("name", "<b>Drop</b>", "holdSeconds", 1, "waitingRoom", Map.of("turnSeconds", 600)));
        String sku = operator.newProduct(sale, 1);
        buyer.http().post("/api/waiting-room/" + sale, Buyer.line(sku, 1)).expect(200);
        await().untilAsserted(() ->
                assertThat(client.latestMailTo(email)).contains("<b>Drop</b> 已轮到您", shop.url() + "/#/queue/" + sale));
        assertThat(operator.http()
                        .get("/api/admin/mail?to=" + email)
                        .json()
                        .at("/items/0/html")
                        .asString())
                .contains("&lt;b&gt;Drop")
                .doesNotContain("<b>");
        buyer.buy(sku, 1).expect(201);
        await().untilAsserted(() -> assertThat(client.latestMailTo(email)).contains("付款时间已过"));
        assertThat(operator.all("/api/admin/mail?to=" + email)).hasSize(3);
    }

    private String linkSecret() {
        return client.latestMailTo(email).replaceFirst("(?s).*#sign-in=[^.]+\\.(\\w+).*", "$1");
    }
}
