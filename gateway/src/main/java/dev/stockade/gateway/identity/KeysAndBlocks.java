package dev.stockade.gateway.identity;

import dev.stockade.gateway.support.PolledSnapshot;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Loop;
import dev.stockade.support.Refusal;
import dev.stockade.support.access.AccessList;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

/** The API keys, staff and blocked buyers that order-service keeps, as this gateway last read them. */
@Component
public class KeysAndBlocks {

    private static final PolledSnapshot.Pace PACE =
            new PolledSnapshot.Pace(Duration.ofSeconds(1), Duration.ofMillis(100), Duration.ofMillis(2500));
    /** An older list may hold a key or a person that was removed five seconds ago. */
    private static final Duration KEYS_TRUSTED_FOR = Duration.ofSeconds(4);

    private static final Duration READ_TIMEOUT = Duration.ofSeconds(3);
    private static final Refusal BLOCKED = ErrorCode.FORBIDDEN.because("This account is blocked. Contact the shop.");

    private final WebClient services;
    private final PolledSnapshot<AccessList> snapshot = new PolledSnapshot<>(PACE, this::read);
    private final long startedAt = System.nanoTime();

    KeysAndBlocks(WebClient services, MeterRegistry meters) {
        this.services = services;
        Gauge.builder("stockade.access.list.age", () -> age().toMillis() / 1000.0)
                .baseUnit("seconds")
                .description("Since keys and blocks were last read; keys are refused past 4")
                .register(meters);
    }

    @Bean
    Loop accessListLoop() {
        return snapshot.loop("access-list");
    }

    /** Completes when the changes made so far hold here, or when it is clear that they cannot be read yet. */
    public Mono<Void> catchUp() {
        return snapshot.next().onErrorComplete().then();
    }

    /** Empty for a token that is no key's. */
    Mono<Caller> holderOf(String token) {
        String digest = AccessList.digestOf(token);
        return find(list -> list.keys().get(digest)).map(key -> new Caller.KeyHolder(key.name(), key.scopes()));
    }

    Mono<Caller> staffWith(String id) {
        return find(list -> list.staff().get(id)).map(person -> new Caller.Staff(person.email(), person.role()));
    }

    /** Empty for an address that is nobody's on the staff. */
    public Mono<String> staffIdOf(String email) {
        return find(list -> list.staff().entrySet().stream()
                .filter(entry -> entry.getValue().email().equalsIgnoreCase(email))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(null));
    }

    /** What is not in the list may be new, so it waits for the next. */
    private <T> Mono<T> find(Function<AccessList, @Nullable T> entry) {
        var copy = snapshot.latest();
        T known = copy != null && copy.age().compareTo(KEYS_TRUSTED_FOR) < 0 ? entry.apply(copy.value()) : null;
        return known != null ? Mono.just(known) : snapshot.next().flatMap(list -> Mono.justOrEmpty(entry.apply(list)));
    }

    /** Holds a buyer's call back until a first list has been read, so that a restart lifts no block. */
    public <T> Mono<T> onceKnown(Mono<T> call) {
        return snapshot.latest() != null ? call : snapshot.next().then(call);
    }

    /** Goes by the last list however old it is: an outage must neither lift a block nor stop the other buyers. */
    public void requireNotBlocked(String buyerId) {
        var copy = snapshot.latest();
        if (copy != null
                && !copy.value().blockedBuyers().isEmpty()
                && copy.value()
                        .blockedBuyers()
                        .contains(AccessList.digestOfBuyer(copy.value().blockKey(), buyerId))) {
            throw BLOCKED.raise();
        }
    }

    private Duration age() {
        var copy = snapshot.latest();
        return copy == null ? Duration.ofNanos(System.nanoTime() - startedAt) : copy.age();
    }

    /** An empty answer means that the known version is still the latest. */
    private Mono<AccessList> read() {
        var copy = snapshot.latest();
        AccessList known = copy == null ? null : copy.value();
        return services.get()
                .uri("http://order/internal/access-list?known={version}", known == null ? "" : known.version())
                .retrieve()
                .bodyToMono(AccessList.class)
                .switchIfEmpty(Mono.justOrEmpty(known))
                .timeout(READ_TIMEOUT);
    }
}
