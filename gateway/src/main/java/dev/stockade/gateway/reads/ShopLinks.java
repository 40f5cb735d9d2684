package dev.stockade.gateway.reads;

import dev.stockade.gateway.openid.OpenIdSettings;
import dev.stockade.gateway.support.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Where the storefront sends a buyer to sign in and to pay. */
@Component
class ShopLinks {

    private final Map<String, String> links = new LinkedHashMap<>();
    private final JsonMapper json;

    ShopLinks(Settings settings, Optional<OpenIdSettings> openId, JsonMapper json) {
        this.json = json;
        Optional.ofNullable(settings.signInUrl())
                .or(() -> openId.flatMap(OpenIdSettings::signInPath))
                .ifPresent(url -> links.put("signInUrl", url));
        Optional.ofNullable(settings.paymentPageUrl()).ifPresent(url -> links.put("paymentPageUrl", url));
    }

    /** Adds the links to inventory-service's answer to {@code GET /api/shop}. */
    byte[] addTo(byte[] shop) {
        var all = json.readTree(shop).asObject();
        links.forEach(all::put);
        return json.writeValueAsBytes(all);
    }
}
