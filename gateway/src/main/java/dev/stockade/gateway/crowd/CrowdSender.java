package dev.stockade.gateway.crowd;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import dev.stockade.support.RefusedException;
import java.time.Duration;
import java.util.function.IntFunction;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Sends each of a crowd's buyers to the checkout. {@code buyers} makes the one with a number. */
record CrowdSender(Crowd crowd, IntFunction<GeneratedBuyer> buyers) {
    private static final int AT_ONCE = 64;

    /** Buyers who have no answer when {@code patience} runs out count as UNAVAILABLE. */
    Mono<Void> run(Duration patience) {
        long giveUpAt = System.nanoTime() + patience.toNanos();
        return Flux.range(0, crowd.buyers())
                .flatMap(buyer -> buy(buyer, Duration.ofNanos(giveUpAt - System.nanoTime())), AT_ONCE)
                .then();
    }

    private Mono<?> buy(int buyer, Duration timeLeft) {
        Mono<?> outcome = timeLeft.isNegative()
                ? Mono.error(Refusal.UNAVAILABLE.raise())
                : buyers.apply(buyer).order().timeout(timeLeft);
        return outcome.doOnNext(placed -> crowd.countOrder())
                .doOnError(failure -> crowd.countRefusal(
                        failure instanceof RefusedException refused
                                ? refused.refusal().code()
                                : ErrorCode.UNAVAILABLE))
                .onErrorComplete();
    }
}
