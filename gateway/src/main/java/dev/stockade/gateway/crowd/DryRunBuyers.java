package dev.stockade.gateway.crowd;

import dev.stockade.contracts.DryRunPlan;
import dev.stockade.contracts.DryRunProgress;
import dev.stockade.gateway.identity.Caller;
import dev.stockade.gateway.identity.Callers;
import dev.stockade.gateway.identity.Tokens;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.RefusedException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The buyers of one dry run, on their way through the waiting room and the checkout to a test payment. */
final class DryRunBuyers {
    private static final int AT_ONCE = 128;
    /** Code that runs once for each batch is compiled only after thousands, so a warm-up starts with small ones. */
    private static final int AT_ONCE_AT_FIRST = 4;

    private static final Duration PAUSE = Duration.ofMillis(100);

    private final DryRunPlan plan;
    private final GeneratedBuyer.Shop shop;
    private final Tokens tokens;
    private final Callers callers;
    private final BooleanSupplier mustGiveWay;
    private final AtomicInteger ordered = new AtomicInteger();
    private final AtomicInteger refused = new AtomicInteger();
    private volatile @Nullable String failure;

    DryRunBuyers(
            DryRunPlan plan, GeneratedBuyer.Shop shop, Tokens tokens, Callers callers, BooleanSupplier mustGiveWay) {
        this.plan = plan;
        this.shop = shop;
        this.tokens = tokens;
        this.callers = callers;
        this.mustGiveWay = mustGiveWay;
    }

    /** Never fails, and completes only when no request is under way any more. */
    Mono<Void> play() {
        int few = plan.cause() == DryRunPlan.Cause.OPERATOR ? 0 : plan.buyers() / 12;
        Function<GeneratedBuyer, Mono<Boolean>> arrive =
                plan.waitingRoom() ? buyer -> buyer.join(plan.sale()).thenReturn(true) : this::buy;
        Mono<List<Integer>> queued = visit(Flux.range(0, few), AT_ONCE_AT_FIRST, arrive)
                .concatWith(visit(Flux.range(few, plan.buyers() - few), AT_ONCE, arrive))
                .collectList();
        return queued.expand(waiting -> waiting.isEmpty()
                        ? Mono.empty()
                        : Mono.delay(PAUSE)
                                .thenMany(visit(Flux.fromIterable(waiting), AT_ONCE, this::takeTurn))
                                .collectList())
                .then();
    }

    /** The first reason stands. No further buyer sets out. */
    void stop(String reason) {
        if (failure == null) {
            failure = reason;
        }
    }

    DryRunProgress progress(boolean isFirst, boolean hasEnded, double seconds) {
        var end = failure == null ? DryRunProgress.State.DONE : DryRunProgress.State.FAILED;
        return new DryRunProgress(
                plan.id(),
                isFirst,
                hasEnded ? end : DryRunProgress.State.RUNNING,
                ordered.get(),
                refused.get(),
                seconds,
                hasEnded ? failure : null);
    }

    /** Gives the buyers for whom {@code step} says that they are still waiting. */
    private Flux<Integer> visit(Flux<Integer> numbers, int atOnce, Function<GeneratedBuyer, Mono<Boolean>> step) {
        return numbers.takeWhile(number -> failure == null)
                .flatMap(
                        number -> clearToGo()
                                .flatMap(clear ->
                                        Mono.using(() -> buyer(number), step, buyer -> callers.forget(buyer.token())))
                                .doOnError(cause -> stop("A buyer could not be served: " + cause.getMessage()))
                                .onErrorComplete()
                                .filter(isWaiting -> isWaiting)
                                .map(isWaiting -> number),
                        atOnce);
    }

    /** Empty if the run is stopped meanwhile. */
    private Mono<Boolean> clearToGo() {
        return mustGiveWay.getAsBoolean()
                ? Flux.interval(PAUSE)
                        .any(tick -> failure != null || !mustGiveWay.getAsBoolean())
                        .filter(any -> failure == null)
                : Mono.just(true);
    }

    private GeneratedBuyer buyer(int number) {
        String token = tokens.issue(Caller.SignedInBuyer.DRY_RUN_PREFIX
                        + plan.id().toString().substring(0, 8) + "-" + number)
                .token();
        var offer = plan.offers().get(number % plan.offers().size());
        return new GeneratedBuyer(shop, token, offer.sku(), oneIn(4) ? null : offer.price());
    }

    private Mono<Boolean> takeTurn(GeneratedBuyer buyer) {
        return buyer.placeIn(plan.sale()).flatMap(state -> switch (state) {
            case WAITING -> Mono.just(true);
            case ADMITTED -> buy(buyer);
            case SOLD_OUT -> counted(refused);
            default -> Mono.error(new IllegalStateException("Its place is " + state));
        });
    }

    /** Any refusal but SOLD_OUT means that something is wrong with the shop. */
    private Mono<Boolean> buy(GeneratedBuyer buyer) {
        return buyer.order()
                .flatMap(order -> oneIn(200) ? buyer.order() : Mono.just(order))
                .flatMap(order -> pays() ? buyer.pay(order) : Mono.just(order))
                .flatMap(paid -> counted(ordered))
                .onErrorResume(
                        cause -> cause instanceof RefusedException no
                                && no.refusal().code() == ErrorCode.SOLD_OUT,
                        soldOut -> counted(refused));
    }

    /** A warm-up spends its time on checkouts, as an opening does. But a queue ends only when every order is paid. */
    private boolean pays() {
        return plan.cause() == DryRunPlan.Cause.OPERATOR || plan.waitingRoom() || oneIn(4);
    }

    /** Buyers differ, as a crowd's do, because the JIT leaves out the code that none of them has run. */
    private static boolean oneIn(int buyers) {
        return ThreadLocalRandom.current().nextInt(buyers) == 0;
    }

    private static Mono<Boolean> counted(AtomicInteger count) {
        count.incrementAndGet();
        return Mono.just(false);
    }
}
