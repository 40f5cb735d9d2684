package dev.stockade.support;

import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The settings of all four processes. {@code services} has the addresses of each service that this one {@code calls}. */
@ConfigurationProperties("stockade")
public record ProcessSettings(
        Secret internalToken,
        boolean sandbox,

        @DefaultValue List<String> calls,
        @DefaultValue Map<String, List<String>> services) {

    public ProcessSettings {
        Secret.require("stockade.internal-token", internalToken);
        for (String service : calls) {
            var addresses = services.getOrDefault(service, List.of());
            if (addresses.isEmpty() || !addresses.stream().allMatch(each -> each.matches("https?://[^/\\s_]+/?"))) {
                throw new BadSettingException(
                        "stockade.services." + service,
                        "the addresses of " + service + "-service, like http://host-a:8080,http://host-b:8080");
            }
        }
    }
}
