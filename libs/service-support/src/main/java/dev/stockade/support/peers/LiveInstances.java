package dev.stockade.support.peers;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cloud.client.DefaultServiceInstance;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.loadbalancer.core.ServiceInstanceListSupplier;
import reactor.core.publisher.Flux;

/**
 * The configured instances of one service that answer, or else those that have missed the fewest probes. Spring's own
 * health-check supplier returns nothing then, which turns a crowd that slows the probes into an outage.
 */
final class LiveInstances implements ServiceInstanceListSupplier {

    private static final Logger log = LoggerFactory.getLogger(LiveInstances.class);
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(1);

    private final String service;
    private final List<ServiceInstance> configured;
    /** For each instance that has failed a call or a probe since its last good probe, the probes that it has missed. */
    private final Map<ServiceInstance, Integer> silent = new HashMap<>();

    private volatile List<ServiceInstance> live;
    private @Nullable HttpClient http;

    LiveInstances(String service, List<URI> addresses) {
        this.service = service;
        this.configured =
                addresses.stream().map(address -> instance(service, address)).toList();
        this.live = configured;
    }

    private static ServiceInstance instance(String service, URI address) {
        boolean secure = "https".equals(address.getScheme());
        int port = address.getPort() > 0 ? address.getPort() : (secure ? 443 : 80);
        return new DefaultServiceInstance(address.toString(), service, address.getHost(), port, secure);
    }

    @Override
    public String getServiceId() {
        return service;
    }

    @Override
    public Flux<List<ServiceInstance>> get() {
        return Flux.just(live);
    }

    void probe() {
        if (configured.size() > 1) {
            CompletableFuture.allOf(configured.stream().map(this::probe).toArray(CompletableFuture[]::new))
                    .join();
        }
    }

    private CompletableFuture<Void> probe(ServiceInstance instance) {
        if (http == null) {
            http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        }
        var request = HttpRequest.newBuilder(instance.getUri().resolve("/readyz"))
                .timeout(PROBE_TIMEOUT)
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .handle((response, failure) -> failure == null && response.statusCode() == 200)
                .completeOnTimeout(false, 2 * PROBE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .thenAccept(answers -> probed(instance, answers));
    }

    synchronized void probed(ServiceInstance instance, boolean answers) {
        if (!answers) {
            rest(instance, 1);
        } else if (silent.remove(instance) != null) {
            log.info("{} at {} answers again", service, instance.getUri());
            choose();
        }
    }

    /** The cause may lie with a service behind this one, so it weighs less than a missed probe. */
    synchronized void failedACall(ServiceInstance instance) {
        if (configured.size() > 1) {
            rest(instance, 0);
        }
    }

    private void rest(ServiceInstance instance, int missedProbes) {
        if (!silent.containsKey(instance)) {
            log.info("{} at {} does not answer", service, instance.getUri());
        }
        silent.merge(instance, missedProbes, Integer::sum);
        choose();
    }

    private void choose() {
        int fewest = configured.stream().mapToInt(this::misses).min().orElseThrow();
        live = configured.stream().filter(each -> misses(each) == fewest).toList();
    }

    private int misses(ServiceInstance instance) {
        return silent.getOrDefault(instance, -1);
    }
}
