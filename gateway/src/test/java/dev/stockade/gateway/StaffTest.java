package dev.stockade.gateway;

import static dev.stockade.gateway.TestGateway.SERVICES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.support.access.AccessList;
import dev.stockade.support.access.Role;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StaffTest {

    private final String id = SERVICES.newStaff("ann@shop.example", Role.SUPPORT);
    private final Client here = TestGateway.plain().staff(id);
    private final Client elsewhere =
            new Client(TestGateway.configured().visitor().url(), here.headers());

    @Test
    void aTokenNamesItsHolderOnEveryGatewayAndOpensNothingOfABuyers() {
        assertThat(elsewhere.get("/api/admin/orders").text("stockade-actor")).isEqualTo("staff:ann@shop.example");
        assertThat(here.get("/api/cart").status()).isEqualTo(403);
    }

    @Test
    void aNewRoleAndARemovalReachEveryGatewayThoughTheTokenStays() {
        SERVICES.staff.put(id, new AccessList.Staff("ann@shop.example", Role.WAREHOUSE));
        awaitOnBoth(403);
        SERVICES.staff.remove(id);
        awaitOnBoth(401);
    }

    @Test
    void aTokenCannotBeBentToAnotherPersonOrALaterEnd() {
        String token = here.headers().get("Authorization");
        String owner = SERVICES.newStaff("boss@shop.example", Role.OWNER);

        assertThat(Stream.of(
                        token.replace(id, owner),
                        token.replaceFirst(":\\d", ":9"),
                        token + "0",
                        "Bearer sts_",
                        "Bearer sts_" + id + ":x:y"))
                .allSatisfy(bent -> assertThat(here.with("Authorization", bent)
                                .get("/api/admin/me")
                                .status())
                        .isEqualTo(401));
    }

    private void awaitOnBoth(int status) {
        TestGateway.soon()
                .untilAsserted(() -> assertThat(List.of(here, elsewhere))
                        .map(client -> client.get("/api/admin/orders").status())
                        .containsOnly(status));
    }
}
