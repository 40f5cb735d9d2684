package dev.stockade.system.benchmark;

import java.io.IOException;

/** Stockade's latency beside the textbook's, under the same arrivals. */
final class FixedRate {
    /** The textbook's own top rate is not one that it can sustain: with random arrivals its queue would only grow. */
    private static final double SHARE_OF_TEXTBOOK = 0.8;

    private FixedRate() {}

    static void measure(BenchmarkShop bench, Settings settings, Report report) throws IOException {
        double rate = SHARE_OF_TEXTBOOK * report.rounds.rate(Scenario.TEXTBOOK);
        // Warms the sender, and the services' code for small batches.
        send(bench, Scenario.HOT, rate, 2 * settings.seconds(), 0);
        send(bench, Scenario.TEXTBOOK, rate, settings.seconds(), 0);
        Answers stockade = Answers.NONE;
        Answers textbook = Answers.NONE;
        for (int round = 1; round <= settings.rounds(); round++) {
            stockade = stockade.and(send(bench, Scenario.HOT, rate, settings.seconds(), round));
            textbook = textbook.and(send(bench, Scenario.TEXTBOOK, rate, settings.seconds(), round));
        }
        report.figure("Latency at %,.0f orders/s, Stockade".formatted(rate), summary(stockade));
        report.figure("Latency at the same rate, textbook", summary(textbook));
        report.target("Textbook's p99 ÷ Stockade's", textbook.percentile(99) / stockade.percentile(99), 1, 5);
    }

    private static Answers send(BenchmarkShop bench, Scenario scenario, double rate, double seconds, long seed)
            throws IOException {
        return OpenLoop.send(bench, scenario.prepare(bench, seconds), rate, seconds, seed);
    }

    private static String summary(Answers answers) {
        int failed = answers.only(answer -> answer.status() != 201).all().size();
        return "%s, over %,d orders; %,d failed"
                .formatted(answers.latency(), answers.all().size(), failed);
    }
}
