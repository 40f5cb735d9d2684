package dev.stockade.gateway.crowd;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stockade.contracts.ListedProduct;
import dev.stockade.gateway.identity.Tokens;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

/** Lets a sandbox's operator rush a sale with generated buyers. Their orders are real; the crowd lives in memory. */
@RestController
@ConditionalOnBooleanProperty("stockade.sandbox")
class CrowdEndpoints {

    record CrowdForm(String sale, @Nullable String sku, Integer buyers) {
        CrowdForm {
            Inputs.id("sale", sale);
            if (sku != null) {
                Inputs.id("sku", sku);
            }
            Inputs.within("buyers", buyers, 1, MAX_BUYERS);
        }
    }

    private static final int MAX_BUYERS = 5000;
    private static final int MAX_RUNNING = 2;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final WebClient services;
    private final OwnPort shop;
    private final Tokens tokens;
    private final Semaphore running = new Semaphore(MAX_RUNNING);
    private final Cache<String, Crowd> crowds = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    CrowdEndpoints(WebClient services, OwnPort shop, Tokens tokens) {
        this.services = services;
        this.shop = shop;
        this.tokens = tokens;
    }

    @PostMapping("/api/admin/crowds")
    Mono<ResponseEntity<Crowd.Progress>> send(@RequestBody CrowdForm form, ServerHttpRequest request) {
        Inputs.onlyParameters(request.getQueryParams().keySet(), List.of());

        return targetsOf(form).map(targets -> answer(HttpStatus.ACCEPTED, start(form.buyers(), targets)));
    }

    @GetMapping("/api/admin/crowds/{id}")
    ResponseEntity<Crowd.Progress> progress(@PathVariable String id, ServerHttpRequest request) {
        Inputs.onlyParameters(request.getQueryParams().keySet(), List.of());
        Crowd crowd = crowds.getIfPresent(id);
        if (crowd == null) {
            throw ErrorCode.NOT_FOUND.raise("This gateway has sent no such crowd in the last hour.");
        }
        return answer(HttpStatus.OK, crowd);
    }

    private Crowd start(int buyers, List<ListedProduct> targets) {
        if (!running.tryAcquire()) {
            throw ErrorCode.BUSY.raise(MAX_RUNNING + " crowds are still buying. Wait for one to finish.");
        }
        var crowd = new Crowd(targets.get(0).sale(), buyers);
        crowds.put(crowd.id(), crowd);
        String name = "crowd-" + crowd.id().substring(0, 13) + "-";
        new CrowdSender(
                        crowd,
                        n -> new GeneratedBuyer(
                                shop,
                                tokens.issue(name + (n + 1)).token(),
                                targets.get(n % targets.size()).sku(),
                                null))
                .run(PATIENCE)
                .doFinally(signal -> running.release())
                .subscribe();
        return crowd;
    }

    private Mono<List<ListedProduct>> targetsOf(CrowdForm form) {
        Mono<List<ListedProduct>> firstPage = read("/api/products?limit=" + Paging.MAX_LIMIT + "&sale=" + form.sale())
                .bodyToMono(new ParameterizedTypeReference<Page<ListedProduct>>() {})
                .map(Page::items);
        String sku = form.sku();
        if (sku == null) {
            return firstPage
                    .filter(products -> !products.isEmpty())
                    .switchIfEmpty(Mono.error(Inputs.invalid("Sale " + form.sale() + " has no products to buy.")));
        }
        // The list is read first all the same, since it is what refuses an unknown sale.
        return firstPage
                .then(read("/api/products/" + sku).bodyToMono(ListedProduct.class))
                .filter(product -> product.sale().equalsIgnoreCase(form.sale()))
                .map(List::of)
                .switchIfEmpty(Mono.error(ErrorCode.UNKNOWN_PRODUCT
                        .because("Sale " + form.sale() + " has no product " + sku + ".", sku)
                        .raise()));
    }

    private WebClient.ResponseSpec read(String path) {
        return services.get()
                .uri("http://inventory" + path)
                .retrieve()
                .onStatus(
                        HttpStatusCode::isError,
                        response -> response.bodyToMono(Refusal.class)
                                .defaultIfEmpty(Refusal.UNAVAILABLE)
                                .map(Refusal::raise));
    }

    private static ResponseEntity<Crowd.Progress> answer(HttpStatus status, Crowd crowd) {
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .body(crowd.progress());
    }
}
