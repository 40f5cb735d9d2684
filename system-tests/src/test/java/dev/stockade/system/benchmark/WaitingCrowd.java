package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Every buyer joins one waiting room before it opens, all of them poll, and those who are admitted order and pay. */
record WaitingCrowd(BenchmarkShop bench, String sale, String sku) {

    private static final double SECONDS_TO_JOIN = 300;
    private static final ConditionFactory SOON = Awaitility.await().atMost(Duration.ofMinutes(1));

    static void measure(BenchmarkShop bench, Settings settings, Report report) throws IOException {
        int units = settings.scaled(1_000);
        var warmUp = before(bench, units);
        warmUp.join(settings.scaled(Credentials.BUYERS / 5));

        var crowd = before(bench, units);
        Run joins = crowd.join(Credentials.BUYERS);
        List<String> admitted = crowd.open(units);
        crowd.poll(2 * settings.seconds());
        var polls = new ArrayList<Run>();
        for (int round = 1; round <= settings.rounds(); round++) {
            polls.add(crowd.poll(settings.seconds()));
        }
        double pollRate = Rounds.median(polls.stream().mapToDouble(Run::rate));
        double databaseCpu =
                Rounds.median(polls.stream().mapToDouble(run -> run.cpu().get("postgres") / run.seconds()));
        double heap = bench.liveHeapMebibytes("gateway");
        crowd.sellOut(admitted);

        report.figure(
                "Waiting room: %,d buyers for %,d units".formatted(joins.successes(), units),
                "%,d sold; gateway's live heap %.0f of 256 MiB".formatted(admitted.size(), heap));
        report.figure("Joins", "%,.0f/s".formatted(joins.rate()));
        report.figure("Polls", "%,.0f/s, with PostgreSQL on %.1f%% of a core".formatted(pollRate, 100 * databaseCpu));
        report.target("Joins ÷ hot orders", joins.rate() / report.rounds.rate(Scenario.HOT), 1, Double.NaN);
        report.target("Polls ÷ bare hop", pollRate / report.rounds.rate(Scenario.BARE_HOP), 2, Double.NaN);
    }

    private static WaitingCrowd before(BenchmarkShop bench, int units) {
        String tomorrow = Instant.now().plus(Duration.ofDays(1)).toString();
        String sale = bench.operator()
                .newSale(Map.of("opensAt", tomorrow, "limitPerBuyer", 1, "waitingRoom", Map.of("turnSeconds", 600)));
        return new WaitingCrowd(bench, sale, bench.operator().newProduct(sale, units));
    }

    private Run join(int buyers) throws IOException {
        var join = Load.Request.post(room(), "{\"sku\":\"" + sku + "\",\"quantity\":1}");
        String places = "select count(*) from inventory.place where sale_key = ?";
        var load = new Load(
                bench.shop.url(),
                Load.Sender.BUYERS,
                List.of(join),
                buyers,
                200,
                run -> run.assertStored("places", bench.sql.number(places, sale)));
        Run run = bench.run(load, SECONDS_TO_JOIN);
        Benchmark.progress("queue", "Joins", run);
        return run;
    }

    /** Returns the buyers who are admitted. */
    private List<String> open(int units) {
        String past = Instant.now().minusSeconds(1).toString();
        bench.operator()
                .http()
                .patch("/api/admin/sales/" + sale, Map.of("opensAt", past))
                .expect(200);
        SOON.until(() -> bench.operator().stock(sku).available() == 0);
        var admitted = buyersWhoAre("ADMITTED");
        assertThat(admitted).hasSize(units);
        return admitted;
    }

    private Run poll(double seconds) throws IOException {
        var load = new Load(bench.shop.url(), Load.Sender.BUYERS, List.of(Load.Request.get(room())), 200, run -> {});
        Run run = bench.run(load, seconds);
        Benchmark.progress("queue", "Polls", run);
        return run;
    }

    private void sellOut(List<String> admitted) {
        Buyer unlucky = bench.shop.client().signIn(buyersWhoAre("WAITING").get(0));
        unlucky.buy(sku, 1).expect(403, "NOT_ADMITTED");
        admitted.parallelStream()
                .map(bench.shop.client()::signIn)
                .forEach(buyer -> buyer.pay(
                                buyer.buy(sku, 1).expect(201).get("id").asString())
                        .expect(200));
        assertThat(bench.operator().stock(sku)).isEqualTo(new Operator.Stock(0, 0, admitted.size()));
        assertThat(bench.operator().auditFindings(sku)).isEmpty();
        SOON.until(() -> unlucky.http().get(room()).text().contains("SOLD_OUT"));
    }

    private List<String> buyersWhoAre(String state) {
        return bench.sql.column("select buyer_id from inventory.place where sale_key = ? and state = ?", sale, state);
    }

    private String room() {
        return "/api/waiting-room/" + sale;
    }
}
