package dev.stockade.gateway.pages;

import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;

/** Gives the pages in folders their short addresses. Spring Boot serves the files themselves. */
@Configuration(proxyBeanMethods = false)
class Pages {

    @Bean
    RouterFunction<ServerResponse> pageAddresses() {
        var routes = RouterFunctions.route();
        for (String folder : List.of("/admin", "/api-docs")) {
            var page = new ClassPathResource("static" + folder + "/index.html");
            for (String address : List.of(folder, folder + "/")) {
                routes.GET(
                        address,
                        request -> ServerResponse.ok()
                                .contentType(MediaType.TEXT_HTML)
                                .cacheControl(CacheControl.noCache())
                                .bodyValue(page));
            }
        }
        // Spring knows no type for .yaml, and would send it as bytes.
        routes.GET(
                "/openapi.yaml",
                request -> ServerResponse.ok()
                        .contentType(MediaType.APPLICATION_YAML)
                        .cacheControl(CacheControl.noCache())
                        .bodyValue(new ClassPathResource("static/openapi.yaml")));
        return routes.build();
    }
}
