package dev.stockade.support.peers;

import dev.stockade.support.ShopClock;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.loadbalancer.core.ServiceInstanceListSupplier;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Flux;

/**
 * The instances of one service that answer, or else those that have missed the fewest probes. Spring's own
 * health-check supplier returns nothing then, which turns a crowd that slows the probes into an outage.
 */
final class LiveInstances implements ServiceInstanceListSupplier {

    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(1);

    private final PeerAddresses addresses;
    private final SingletonSupplier<HttpClient> http = SingletonSupplier.of(
            () -> HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

    LiveInstances(PeerAddresses addresses) {
        this.addresses = addresses;
    }

    @Override
    public String getServiceId() {
        return addresses.service();
    }

    @Override
    public Flux<List<ServiceInstance>> get() {
        return Flux.just(bestAt(ShopClock.elapsedMillis()));
    }

    List<ServiceInstance> bestAt(long nowMillis) {
        var best = new ArrayList<ServiceInstance>();
        var lowest = new Peer.Rank(Integer.MAX_VALUE, 0);
        for (Peer peer : addresses.all()) {
            Peer.Rank rank = peer.rank(nowMillis);
            if (rank.isBefore(lowest)) {
                best.clear();
                lowest = rank;
            }
            if (rank.equals(lowest)) {
                best.add(peer);
            }
        }
        return best;
    }

    void lookUp() {
        if (addresses.refresh()) {
            probe();
        }
    }

    void probe() {
        List<Peer> peers = addresses.all();
        if (peers.size() > 1 || !addresses.areResolved()) {
            CompletableFuture.allOf(peers.stream().map(this::probe).toArray(CompletableFuture[]::new))
                    .join();
        }
    }

    private CompletableFuture<Void> probe(Peer peer) {
        var request = HttpRequest.newBuilder(peer.getUri().resolve("/readyz"))
                .timeout(PROBE_TIMEOUT)
                .build();
        return http.obtain()
                .sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .handle((response, failure) -> failure == null && response.statusCode() == 200)
                .completeOnTimeout(false, 2 * PROBE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .thenAccept(peer::probed);
    }
}
