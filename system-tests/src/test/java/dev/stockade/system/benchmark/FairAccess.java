package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** What presales, challenges and the search for lookalikes cost a sale. */
final class FairAccess {

    private static final int ENTRANTS = 100_000;
    private static final int SECONDS_TO_LIST = 5;

    /** Of each 100 entrants, five share a mailbox. Each fifth has had a parcel and paid by card, and half of those share both with one other. */
    private static final String CROWD = """
            create temporary table crowd as
            select n, 'mail-' || md5(n::text) as buyer, gen_random_uuid() as id, case when n %% 10 = 0 then n / 20 * 20 else n end as home
            from generate_series(0, %3$d - 1) n;
            insert into inventory.place (sale_key, buyer_id, product_key, quantity, rank, state) select '%1$s', buyer, '%2$s', 1, -n, 'WAITING' from crowd;
            insert into orders.account
            select buyer, case when n %% 100 < 5 then concat('many', n / 100, '+', n) else 'one' || n end || '@example.com' from crowd;
            insert into orders.orders (id, buyer_id, status, version, lines, total, currency, created_at, expires_at, delivery, address_key, changed_xid)
            select id, buyer, 'EXPIRED', 2, '[]', 0, 'USD', now(), now(), jsonb_build_object(
                       'email', 'one' || n || '@example.com', 'name', 'A name', 'line1', home || ' Main Street', 'city', 'A town', 'country', 'US'),
                   md5(home::text), '3'
            from crowd where n %% 5 = 0;
            insert into orders.provider_payment (order_id, state, pay_by, keep_at_most, card)
            select id, 'CLOSED', now(), now(), 'card' || home from crowd where n %% 5 = 0
            """;

    private FairAccess() {}

    /** Every buyer has redeemed a code and has a pass. */
    static Load presale(BenchmarkShop bench) throws IOException {
        String sale = bench.operator()
                .newSale(Map.of(
                        "limitPerBuyer",
                        1_000,
                        "presaleOpensAt",
                        "2020-01-01T00:00:00Z",
                        "opensAt",
                        "2999-01-01T00:00:00Z",
                        "challenge",
                        true));
        bench.sql.execute(
                "insert into inventory.member select 'buyer-' || n, '%s', 'CODE' from generate_series(0, %d - 1) n"
                        .formatted(sale, Credentials.BUYERS));
        bench.wrk.usePassesFor(sale);
        Load hot =
                Checkouts.orders(bench, sale, List.of(List.of(bench.operator().newProduct(sale, DirectSql.PLENTY))));
        return new Load(hot.url(), Load.Sender.BUYERS_WITH_PASSES, hot.requests(), hot.success(), hot.check());
    }

    /** The hot load takes turns with and without a listing beside it, each time for as long as a listing took. */
    static void measureLookalikes(BenchmarkShop bench, Settings settings, Report report) throws IOException {
        int entrants = settings.scaled(ENTRANTS);
        String sale = bench.operator()
                .newSale(Map.of("opensAt", "2999-01-01T00:00:00Z", "waitingRoom", Map.of("turnSeconds", 60)));
        bench.sql.empty();
        bench.sql.execute(CROWD.formatted(sale, bench.operator().newProduct(sale, 1), entrants));
        double alone = secondsToList(bench, sale);

        var seconds = new ArrayList<Double>();
        var ratios = new ArrayList<Double>();
        for (int round = 0; round < settings.rounds(); round++) {
            Load hot = Checkouts.hot(bench);
            var listing = CompletableFuture.supplyAsync(
                    () -> secondsToList(bench, sale), CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS));
            Run beside = bench.run(hot, 60, listing);
            assertThat(beside.successes()).as("orders beside the listing").isEqualTo(beside.answers());
            seconds.add(listing.join());
            ratios.add(beside.rate()
                    / bench.run(Checkouts.hot(bench), beside.seconds()).rate());
        }
        double slowest = Collections.max(seconds);
        report.figure(
                "Lookalikes among %,d entrants".formatted(entrants),
                "%.1f s alone, and %.1f to %.1f s beside the hot sale; at most %d s, %s"
                        .formatted(
                                alone,
                                Collections.min(seconds),
                                slowest,
                                SECONDS_TO_LIST,
                                slowest < SECONDS_TO_LIST ? "met" : "not met"));
        report.target(
                "Hot orders while lookalikes are listed ÷ without",
                Rounds.median(ratios.stream().mapToDouble(ratio -> ratio)),
                0.8,
                0.95);
        bench.sql.execute("truncate orders.account, orders.provider_payment");
        bench.sql.empty();
    }

    private static double secondsToList(BenchmarkShop bench, String sale) {
        long start = System.nanoTime();
        JsonNode groups = bench.operator()
                .http()
                .get("/api/admin/sales/" + sale + "/lookalikes?limit=500")
                .expect(200)
                .get("items");
        assertThat(groups.get(0).get("size").asInt()).isEqualTo(5);
        return (System.nanoTime() - start) / 1e9;
    }
}
