package dev.stockade.system.benchmark;

import dev.stockade.system.benchmark.Baselines.Store;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** The loads that take turns, in this order. */
enum Scenario {
    HOT("Orders on one hot SKU", Kind.STOCKADE, 50),
    FAR_DATABASE("Hot orders with 2 ms each way to PostgreSQL", Kind.STOCKADE, 4),
    PRESALE("Hot orders in a presale, with the challenge on", Kind.STOCKADE, 6),
    HOT_CROWD("Hot orders on 512 connections", Kind.STOCKADE, 2),
    FAR_DATABASE_CROWD("The same with 2 ms each way to PostgreSQL", Kind.STOCKADE, 1),
    SPREAD("Orders over 1,000 SKUs", Kind.STOCKADE, 4),
    THREE_LINES("Three-line orders", Kind.STOCKADE, 4),
    PAYMENTS("Payments", Kind.STOCKADE, 7),
    REFUSALS("Refusals after the sell-out", Kind.STOCKADE, 10),
    READS("Product reads", Kind.STOCKADE, 6),
    LISTING_READS("Listing reads", Kind.STOCKADE, 2),
    PICTURES("Picture reads", Kind.STOCKADE, 2),
    WITHOUT_REDIS("Hot orders without Redis", Kind.STOCKADE, 3),
    LUA("Lua alone (not durable)", Kind.DIRECT, 14),
    SQL("Conditional SQL update", Kind.DIRECT, 6),
    REDISSON("Redisson lock, read, write (not durable)", Kind.DIRECT, 10),
    SETNX("SETNX lock with five retries (not durable)", Kind.DIRECT, 2),
    BARE_HOP("Bare hop to a handler that does nothing", Kind.THROUGH_GATEWAY, 14),
    // Last, because it is too slow to warm its own JVMs in time. The five before it run most of its code.
    TEXTBOOK("Textbook orders on one hot SKU", Kind.THROUGH_GATEWAY, 60);

    enum Kind {
        STOCKADE("Stockade, through the gateway"),
        THROUGH_GATEWAY("Baselines, through the gateway"),
        DIRECT("Baselines, straight to one service");

        final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    final String label;
    final Kind kind;

    /** Its share of the warm-up: large for a side that is the first to run much code. */
    final int warmUpShare;

    Scenario(String label, Kind kind, int warmUpShare) {
        this.label = label;
        this.kind = kind;
        this.warmUpShare = warmUpShare;
    }

    Run run(BenchmarkShop bench, double seconds) throws IOException {
        int connections = this == HOT_CROWD || this == FAR_DATABASE_CROWD ? 4 * Wrk.CONNECTIONS : Wrk.CONNECTIONS;
        return bench.run(prepare(bench, seconds), connections, seconds, new CompletableFuture<>());
    }

    Load prepare(BenchmarkShop bench, double seconds) throws IOException {
        return switch (this) {
            case HOT, HOT_CROWD -> Checkouts.hot(bench);
            case FAR_DATABASE, FAR_DATABASE_CROWD -> Checkouts.withFarDatabase(bench);
            case PRESALE -> FairAccess.presale(bench);
            case TEXTBOOK -> Baselines.textbook(bench);
            case BARE_HOP -> Baselines.bareHop(bench);
            case SPREAD -> Checkouts.spread(bench);
            case THREE_LINES -> Checkouts.threeLines(bench);
            case PAYMENTS -> Checkouts.payments(bench, seconds);
            case REFUSALS -> Checkouts.refusals(bench);
            case READS -> Checkouts.reads(bench);
            case LISTING_READS -> Catalog.listingReads(bench);
            case PICTURES -> Catalog.pictureReads(bench);
            case WITHOUT_REDIS -> Checkouts.withoutRedis(bench);
            case SETNX -> Baselines.direct(bench, "/setnx", Store.COUNTER);
            case REDISSON -> Baselines.direct(bench, "/redisson", Store.COUNTER);
            case LUA -> Baselines.direct(bench, "/lua", Store.COUNTER);
            case SQL -> Baselines.direct(bench, "/sql", Store.LEDGER);
        };
    }
}
