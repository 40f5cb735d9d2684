package dev.stockade.gateway.crowd;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.DryRunClaim;
import dev.stockade.contracts.DryRunPlan;
import dev.stockade.contracts.DryRunProgress;
import dev.stockade.gateway.identity.Callers;
import dev.stockade.gateway.identity.Tokens;
import dev.stockade.gateway.support.ServiceCalls;
import dev.stockade.gateway.support.Settings;
import dev.stockade.support.Loop;
import dev.stockade.support.RecentCheckouts;
import dev.stockade.support.Traffic;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

/** Asks for a dry run twice a second, plays one at a time, and reports on it as often. */
@Component
class DryRunPlayer {
    private static final Logger log = LoggerFactory.getLogger(DryRunPlayer.class);
    private static final String URL = "http://order/internal/dry-runs";
    private static final Duration PAUSE = Duration.ofMillis(500);
    /** The first call makes the tables, on a service that may be cold. */
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    private static final Duration LONGEST_RUN = Duration.ofMinutes(10);
    private static final Duration BEFORE_OPENING = Duration.ofSeconds(15);

    private final WebClient services;
    private final RecentCheckouts checkouts;
    private final Function<DryRunPlan, DryRunBuyers> buyersOf;
    private final int warmUpBuyers;
    private Instant warmedAt = Instant.EPOCH;
    private Instant warmedFor = Instant.EPOCH;
    private volatile @Nullable Run run;
    private volatile boolean toldToGiveWay;

    DryRunPlayer(
            WebClient services,
            OwnPort shop,
            Tokens tokens,
            Callers callers,
            RecentCheckouts checkouts,
            Settings settings,
            MeterRegistry meters) {
        this.services = services;
        this.checkouts = checkouts;
        this.buyersOf = plan -> new DryRunBuyers(plan, shop, tokens, callers, this::mustGiveWay);
        this.warmUpBuyers = settings.warmUpBuyers();
        Gauge.builder("stockade.dry.run.playing", () -> run == null ? 0 : 1)
                .description("1 while this gateway plays a dry run")
                .register(meters);
    }

    @Bean
    Loop dryRunLoop() {
        return Loop.every("dry-runs", PAUSE, this::step);
    }

    /** Comes before the server's wait for calls in flight. */
    @EventListener(ContextClosedEvent.class)
    void stopForShutdown() {
        Run current = run;
        if (current != null) {
            current.buyers.stop("Its gateway was stopped.");
        }
    }

    private void step() {
        Run current = run;
        if (current != null) {
            current.report();
            return;
        }
        var claim = new DryRunClaim(warmUpBuyers, warmedAt, false, warmedFor);
        for (DryRunPlan plan : call("/claims", claim, DryRunPlan[].class)) {
            run = new Run(plan, claim);
            // Any run of that size warms whatever has started by now.
            if (plan.cause() != DryRunPlan.Cause.OPERATOR) {
                warmedAt = Instant.now();
                warmedFor = requireNonNullElse(plan.opening(), warmedFor);
            }
            step();
        }
    }

    private boolean mustGiveWay() {
        return toldToGiveWay || checkouts.anyLive();
    }

    private <T> T call(String path, Object body, Class<T> answer) {
        return requireNonNull(ServiceCalls.post(services, URL + path, null, body, answer, PATIENCE)
                .block());
    }

    private final class Run {
        private final DryRunPlan plan;
        private final DryRunBuyers buyers;
        private final Instant endBy;
        private final DryRunClaim claim;
        /** When the last buyer was done. Null until both services have their tables. */
        private @Nullable CompletableFuture<Instant> end;

        private Instant countedTo = Instant.now();
        private Instant heardAt = Instant.now();
        private Duration played = Duration.ZERO;

        Run(DryRunPlan plan, DryRunClaim claim) {
            this.claim = claim;
            this.plan = plan;
            this.buyers = buyersOf.apply(plan);
            this.endBy = plan.opening() == null
                    ? Instant.now().plus(LONGEST_RUN)
                    : plan.opening().minus(BEFORE_OPENING);
        }

        void report() {
            if (Instant.now().isAfter(endBy)) {
                buyers.stop(
                        plan.opening() == null
                                ? "It was not done in " + LONGEST_RUN.toMinutes()
                                        + " minutes. A dry run waits while real buyers check out."
                                : "It was cut short, as the sale is about to open.");
            }
            Instant endedAt = end == null ? null : end.getNow(null);
            countUpTo(requireNonNullElse(endedAt, Instant.now()));
            var progress = buyers.progress(end == null, endedAt != null, played.toMillis() / 1000.0);
            if (Instant.now().isAfter(heardAt.plus(Traffic.DRY_RUN_LEASE))) {
                buyers.stop("The services did not answer.");
                run = null;
            }
            obey(call("/reports", progress, DryRunProgress.Reply.class));
            heardAt = Instant.now();
            if (endedAt != null) {
                log.info("A dry run has ended, for the cause {}: {}", plan.cause(), progress);
                run = null;
            } else if (end == null && run != null) {
                countedTo = Instant.now();
                end = buyers.play().then(Mono.fromSupplier(Instant::now)).toFuture();
            }
        }

        private void countUpTo(Instant time) {
            if (end != null && !mustGiveWay()) {
                played = played.plus(Duration.between(countedTo, time));
            }
            countedTo = time;
        }

        private void obey(DryRunProgress.Reply reply) {
            toldToGiveWay = reply == DryRunProgress.Reply.GIVE_WAY;
            if (reply == DryRunProgress.Reply.STOP) {
                buyers.stop("Its tables were removed, after a silence of " + Traffic.DRY_RUN_LEASE.toSeconds()
                        + " seconds.");
            } else if (reply == DryRunProgress.Reply.MAKE_ROOM) {
                buyers.stop("It made room for an operator's dry run.");
                // So that it is played again afterwards.
                warmedAt = claim.warmedAt();
                warmedFor = claim.warmedFor();
            }
        }
    }
}
