package dev.stockade.support.peers;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
 * The configured instances of one service that answered their last probe, or all of them when none did. Spring's own
 * health-check supplier returns nothing then, which turns a crowd that slows the probes into an outage.
 */
final class LiveInstances implements ServiceInstanceListSupplier {

    private static final Logger log = LoggerFactory.getLogger(LiveInstances.class);
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(1);

    private final String service;
    private final List<ServiceInstance> configured;
    private final Set<ServiceInstance> silent = new HashSet<>();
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
                .thenAccept(answers -> mark(instance, answers));
    }

    synchronized void mark(ServiceInstance instance, boolean answers) {
        if (configured.size() > 1 && (answers ? silent.remove(instance) : silent.add(instance))) {
            log.info("{} at {} {}", service, instance.getUri(), answers ? "answers again" : "does not answer");
            var answering =
                    configured.stream().filter(each -> !silent.contains(each)).toList();
            live = answering.isEmpty() ? configured : answering;
        }
    }
}
