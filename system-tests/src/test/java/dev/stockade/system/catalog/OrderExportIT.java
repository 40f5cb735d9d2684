package dev.stockade.system.catalog;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Answer;
import dev.stockade.system.Caller;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import org.junit.jupiter.api.Test;

class OrderExportIT {

    private final RunningShop shop = RunningShop.shared();
    private final Operator operator = shop.client().operator();
    private final Caller download = operator.http().withHeader("Accept", "text/csv");

    @Test
    void theFileHoldsTheOrdersThatMatchWithTextKeptAsText() {
        String sku = operator.newProduct(5);
        String buyerId = unique("=1+跑");
        String id =
                shop.client().signIn(buyerId).buy(sku, 2).expect(201).get("id").asString();

        Answer file = download.get("/api/admin/orders?sku=" + sku);

        assertThat(file.header("Content-Type")).isEqualTo("text/csv;charset=UTF-8");
        assertThat(file.text())
                .startsWith("\uFEFFid,buyerId,status,sku,name,price,quantity,amount,currency,")
                .contains("\r\n%s,'%s,PENDING_PAYMENT,%s,%3$s,19.99,2,39.98,USD,".formatted(id, buyerId, sku))
                .hasLineCount(2);
        assertThat(download.get("/api/admin/orders?status=PAID&sku=" + sku).text())
                .hasLineCount(1);
        download.get("/api/admin/orders?status=LOST").expect(400, "INVALID_REQUEST");
    }

    @Test
    void onlyTheOperatorGetsIt() {
        Caller visitor = shop.client().visitor().withHeader("Accept", "text/csv");

        visitor.get("/api/admin/orders").expect(401);
        visitor.get("/exports/orders").expect(404);
    }

    @Test
    void aLongListIsWholeOrTheDownloadBreaks() throws Exception {
        String buyer = unique("bulk");
        // Marked as changed long ago, so that the continuous audit does not look for their holds.
        shop.database().execute("""
                insert into orders.orders (id, buyer_id, status, version, lines, total, currency, created_at, expires_at, changed_xid)
                select gen_random_uuid(), '%s', 'EXPIRED', n, '[{"sku": "a", "name": "A", "price": 1, "quantity": 1}]', 1, 'USD',
                       now() - n / 7 * interval '1 second', now(), '3'
                from generate_series(1, 700) n
                """.formatted(buyer));
        try {
            assertThat(download.get("/api/admin/orders?buyerId=" + buyer).text().lines())
                    .hasSize(701)
                    .doesNotHaveDuplicates();

            shop.database()
                    .execute("update orders.orders set status = 'UNREADABLE' where version = 700 and buyer_id = '"
                            + buyer + "'");

            assertThat(download.get("/api/admin/orders?buyerId=" + buyer).status())
                    .as("no complete answer")
                    .isZero();
        } finally {
            shop.database().execute("delete from orders.orders where buyer_id = '" + buyer + "'");
        }
    }
}
