package dev.stockade.system.access;

import static dev.stockade.system.ShopClient.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Challenges;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class ChallengeIT {

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final String sale = operator.newSale(Map.of("challenge", true));
    private final String sku = operator.newProduct(sale, 9);
    private final String url = "/api/sales/" + sale + "/challenge";
    private final Buyer ann = client.newBuyer();
    private final Buyer bob = client.newBuyer();

    @AfterEach
    void askNothingOfASignIn() {
        operator.http()
                .put("/api/admin/sign-in-rules", Map.of("challenge", false))
                .expect(200);
    }

    @Test
    void aSolutionAndItsPassAreGoodForOneBuyerInOneSale() {
        String other = operator.newSale(Map.of("challenge", true));
        var solution = Map.of("solution", Challenges.solve(ann.http().get(url).expect(200)));

        bob.http().post(url, solution).expect(403, "CHALLENGE_NEEDED");
        ann.http().post("/api/sales/" + other + "/challenge", solution).expect(403, "CHALLENGE_NEEDED");
        ann.http().post(url, solution).expect(200);
        String pass = ann.http().post(url, solution).expect(200).get("pass").asString();

        ann.buy(sku, 1).expect(403, "CHALLENGE_NEEDED");
        bob.showing(pass).buy(sku, 1).expect(403, "CHALLENGE_NEEDED");
        ann.showing(pass, pass.replace(sale, other), "\"", "::")
                .buy(operator.newProduct(other, 1), 1)
                .expect(403, "CHALLENGE_NEEDED");
        new Buyer(ann.id(), ann.token(), ann.http().withHeader("Stockade-Passed-Sales", sale))
                .buy(sku, 1)
                .expect(403, "CHALLENGE_NEEDED");
        ann.showing(pass).buy(sku, 1, "key").expect(201);
        ann.buy(sku, 1, "key").expect(201);
    }

    @Test
    void aWrongNumberBuysNothing() {
        var guess = (ObjectNode) ann.http().get(url).expect(200);
        String solution = Base64.getEncoder()
                .encodeToString(guess.put("number", -1).toString().getBytes(UTF_8));

        ann.http().post(url, Map.of("solution", solution)).expect(403, "CHALLENGE_NEEDED");
        ann.http().get("/api/sales/none/challenge").expect(404, "UNKNOWN_SALE");
    }

    @Test
    void aCartFromTwoSalesTakesAPassForEach() {
        String other = operator.newSale(Map.of("challenge", true));
        String second = operator.newProduct(other, 1);
        ann.addToCart(sku, 1).expect(200);
        String version = ann.addToCart(second, 1).expect(200).get("version").asString();
        String pass = ann.earnPass(sale);

        assertThat(ann.showing(pass)
                        .checkOut(version, "key")
                        .expect(403, "CHALLENGE_NEEDED")
                        .get("sku")
                        .asString())
                .isEqualTo(second);
        ann.showing(pass, ann.earnPass(other.toUpperCase(Locale.ROOT)))
                .checkOut(version, "key")
                .expect(201);
    }

    @Test
    void aPassThatWasEarnedBeforeTheOpeningJoinsAndOrders() {
        operator.editSale(sale, Map.of("opensAt", "2040-01-01T00:00:00Z", "waitingRoom", Map.of("turnSeconds", 60)));
        ann.join(sale, sku).expect(403, "CHALLENGE_NEEDED");
        Buyer passed = ann.showing(ann.earnPass(sale));
        passed.join(sale, sku).expect(200);

        operator.editSale(sale, Map.of("opensAt", "2020-01-01T00:00:00Z"));

        passed.awaitPlace(sale, "ADMITTED");
        passed.buy(sku, 1).expect(201);
    }

    @Test
    void aSignInCodeTakesAPassForItsMailbox() {
        String name = unique("ann");
        var email = Map.of("email", name + "@gmail.com");
        Caller visitor = client.visitor();
        operator.http()
                .put("/api/admin/sign-in-rules", Map.of("challenge", true))
                .expect(200);
        visitor.post("/api/sign-in/codes", email).expect(403, "CHALLENGE_NEEDED");
        visitor.post("/api/sign-in/staff-codes", email).expect(403, "CHALLENGE_NEEDED");
        String solution =
                Challenges.solve(visitor.post("/api/sign-in/challenges", email).expect(200));

        visitor.post("/api/sign-in/passes", Map.of("email", "bob@gmail.com", "solution", solution))
                .expect(403, "CHALLENGE_NEEDED");
        ann.http().post(url, Map.of("solution", solution)).expect(403, "CHALLENGE_NEEDED");
        String pass = visitor.post("/api/sign-in/passes", Map.of("email", name + "@gmail.com", "solution", solution))
                .expect(200)
                .get("pass")
                .asString();

        Caller passed = visitor.withHeader("Stockade-Pass", pass);
        passed.post("/api/sign-in/codes", Map.of("email", "bob@gmail.com")).expect(403, "CHALLENGE_NEEDED");
        passed.post("/api/sign-in/codes", Map.of("email", name + "+2@gmail.com"))
                .expect(202);
    }
}
