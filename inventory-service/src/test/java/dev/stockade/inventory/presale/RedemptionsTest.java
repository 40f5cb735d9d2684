package dev.stockade.inventory.presale;

import static dev.stockade.inventory.RunningInventory.atOnce;
import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.Entrant;
import dev.stockade.contracts.Join;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each thread's batches are those of one instance. */
class RedemptionsTest {

    private final String sale = Inputs.keyOf(newSale(Map.of(
            "presaleOpensAt",
            "2040-01-01T00:00:00Z",
            "opensAt",
            "2041-01-01T00:00:00Z",
            "waitingRoom",
            Map.of("turnSeconds", 60))));

    @Test
    void usesAreExactWhenInstancesRedeemAtOnce() {
        addCode("vip", 50);

        // Each buyer asks twice, at two instances.
        var admitted = atOnce(
                6,
                instance -> IntStream.range(0, 8)
                        .mapToObj(batch -> IntStream.range(0, 5)
                                .mapToObj(n -> instance / 2 + "-" + batch + "-" + n)
                                .toList())
                        .flatMap(buyers -> admittedOf(buyers, "VIP").stream())
                        .toList());

        assertThat(admitted.stream().flatMap(List::stream)).hasSize(100);
        assertThat(admitted.stream().flatMap(List::stream).distinct()).hasSize(50);
        assertThat(ok("GET", "/api/admin/sales/" + sale + "/code-totals", null)
                        .get("used")
                        .asInt())
                .isEqualTo(50);
    }

    @Test
    void aBuyerWhoJoinsAndRedeemsAtOnceHasAMembersPlace() {
        addCode("vip", 1_000);
        String sku = newProduct(1, sale);

        for (int i = 0; i < 40; i++) {
            String buyer = "buyer-" + i;
            atOnce(
                    2,
                    side -> side == 0
                            ? admittedOf(List.of(buyer), "VIP")
                            : ok("POST", "/internal/joins", List.of(new Join(sale, buyer, sku, 1, false))));
        }

        assertThat(ok("POST", "/internal/entrants", new Entrant.Range(sale, "", 100)))
                .hasSize(40)
                .allMatch(entrant -> entrant.get("member").asBoolean());
    }

    @Test
    void tenWrongCodesStopOneBuyerForAnHour() {
        addCode("vip", 5);
        for (int i = 0; i < 10; i++) {
            assertThat(redeem(List.of("ann"), "WRONG").get(0).orElseThrow().code())
                    .isEqualTo(ErrorCode.BAD_CODE);
        }

        assertThat(redeem(List.of("ann", "bob"), "VIP"))
                .map(refusal -> refusal.map(Refusal::code).orElse(null))
                .containsExactly(ErrorCode.RATE_LIMITED, null);
        sql("update wrong_code set since = since - interval '1 hour' where sale_key = ?", sale);
        assertThat(admittedOf(List.of("ann"), "VIP")).containsExactly("ann");
    }

    private void addCode(String code, int uses) {
        ok("POST", "/api/admin/sales/" + sale + "/codes", Map.of("code", code, "uses", uses));
    }

    private List<String> admittedOf(List<String> buyers, String code) {
        var refusals = redeem(buyers, code);
        return buyers.stream()
                .filter(buyer -> refusals.get(buyers.indexOf(buyer)).isEmpty())
                .toList();
    }

    private List<Optional<Refusal>> redeem(List<String> buyers, String code) {
        return bean(Redemptions.class)
                .redeem(buyers.stream()
                        .map(buyer -> new Redemptions.Request(new Account(sale, buyer), new Codes.Key(sale, code)))
                        .toList());
    }
}
