package dev.stockade.gateway.openid;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.BuyerSpelling;
import dev.stockade.gateway.identity.KeysAndBlocks;
import dev.stockade.gateway.support.ServiceCalls;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

/** Makes a claim into a buyer's id. An e-mail address is one buyer in any letter case, under the spelling that their orders have. */
final class BuyerIds {

    private static final Duration PATIENCE = Duration.ofSeconds(4);

    private final boolean areAddresses;
    private final KeysAndBlocks blocks;
    private final Batcher<String, BuyerSpelling> spellings;
    /** Apart, so that a slow merge holds up nobody who needs none. */
    private final Batcher<String, BuyerSpelling> merges;

    BuyerIds(OpenIdSettings settings, KeysAndBlocks blocks, WebClient services, MeterRegistry meters) {
        this.areAddresses = settings.buyersAreAddresses();
        this.blocks = blocks;
        this.spellings = new Batcher<>(
                "spelling", Batcher.Limits.GATEWAY, address -> List.of(), batch -> post(services, "", batch), meters);
        this.merges = new Batcher<>("merge", batch -> post(services, "/merges", batch), meters);
    }

    private static List<BuyerSpelling> post(WebClient services, String path, List<String> addresses) {
        return List.of(requireNonNull(ServiceCalls.post(
                        services,
                        "http://order/internal/buyer-spellings" + path,
                        null,
                        addresses,
                        BuyerSpelling[].class,
                        PATIENCE)
                .block()));
    }

    Mono<String> of(String claim) {
        if (!areAddresses) {
            return Mono.just(claim);
        }
        // The block of an erased buyer is known only by a digest of its spelling.
        return blocks.onceKnown(Mono.just(claim))
                .doOnNext(blocks::requireNotBlocked)
                .flatMap(address -> ask(spellings, address))
                .flatMap(found -> found.split() ? ask(merges, found.buyerId()) : Mono.just(found))
                .map(BuyerSpelling::buyerId);
    }

    private static Mono<BuyerSpelling> ask(Batcher<String, BuyerSpelling> batcher, String address) {
        return Mono.fromFuture(batcher.enqueue(address, Deadline.in(PATIENCE), null))
                .timeout(PATIENCE);
    }
}
