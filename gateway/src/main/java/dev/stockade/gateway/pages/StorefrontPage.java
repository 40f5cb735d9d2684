package dev.stockade.gateway.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.contracts.LinkPreview;
import dev.stockade.gateway.edge.Proxies;
import dev.stockade.gateway.reads.PublicReads;
import dev.stockade.support.Inputs;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.util.HtmlUtils;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/**
 * The storefront's one page. A chat runs no script and is sent no fragment, so whatever may be shared also has a path, at
 * which the page's head describes it.
 */
@Controller
class StorefrontPage {
    /** Past this the page goes out with no preview, and says by itself that the shop is not answering. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private static final String TITLE = "<title>Stockade</title>";

    private final PublicReads reads;
    private final Proxies proxies;
    private final JsonMapper json;
    private final String page;

    StorefrontPage(PublicReads reads, Proxies proxies, JsonMapper json) throws IOException {
        this.reads = reads;
        this.proxies = proxies;
        this.json = json;
        this.page = new ClassPathResource("static/index.html").getContentAsString(UTF_8);
    }

    @GetMapping("/")
    Mono<ResponseEntity<String>> front(ServerWebExchange exchange) {
        return answer("", exchange);
    }

    @GetMapping("/{kind:sales|listings|products}/{id:[A-Za-z0-9][A-Za-z0-9._-]{0,63}}")
    Mono<ResponseEntity<String>> shared(
            @PathVariable String kind, @PathVariable String id, ServerWebExchange exchange) {
        return answer("/" + kind + "/" + Inputs.keyOf(id), exchange);
    }

    private Mono<ResponseEntity<String>> answer(String subject, ServerWebExchange exchange) {
        return Mono.defer(() -> reads.read("/internal/link-previews" + subject, exchange))
                .timeout(PATIENCE)
                .onErrorComplete()
                .map(preview ->
                        page.replace(TITLE, head(json.readValue(preview, LinkPreview.class), exchange.getRequest())))
                .defaultIfEmpty(page)
                .map(html -> ResponseEntity.ok()
                        .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                        .cacheControl(CacheControl.noCache())
                        .body(html));
    }

    private String head(LinkPreview preview, ServerHttpRequest request) {
        String origin = proxies.publicOrigin(request);
        String picture = preview.imageUrl();
        return "<title>" + escaped(preview.title()) + "</title>"
                + meta("name", "shop-languages", String.join(" ", preview.languages()))
                + meta("name", "description", preview.summary())
                + meta("name", "robots", preview.listed() ? null : "noindex")
                + meta("name", "twitter:card", picture == null ? "summary" : "summary_large_image")
                + meta("property", "og:type", "website")
                + meta("property", "og:site_name", preview.shop())
                + meta("property", "og:title", preview.title())
                + meta("property", "og:description", preview.summary())
                + meta("property", "og:url", origin + request.getURI().getRawPath())
                + meta("property", "og:image", picture != null && picture.startsWith("/") ? origin + picture : picture);
    }

    private static String meta(String attribute, String name, @Nullable String content) {
        return content == null
                ? ""
                : "\n    <meta " + attribute + "=\"" + name + "\" content=\"" + escaped(content) + "\" />";
    }

    private static String escaped(String text) {
        return HtmlUtils.htmlEscape(text, UTF_8.name());
    }
}
