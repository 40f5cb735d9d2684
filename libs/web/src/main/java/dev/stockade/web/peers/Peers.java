package dev.stockade.web.peers;

import dev.stockade.web.BadSettingException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.cloud.loadbalancer.annotation.LoadBalancerClients;
import org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Balances calls to "cart", "order" and "inventory" over the addresses in {@code stockade.services.*}. */
@AutoConfiguration
@ConditionalOnClass(LoadBalancerClientFactory.class)
@LoadBalancerClients(defaultConfiguration = Balancing.class)
class Peers {

    @Bean
    static BeanFactoryPostProcessor peerSettingsCheck(Environment environment) {
        String[] called = environment.getProperty("stockade.calls", String[].class, new String[0]);
        return beans -> Arrays.stream(called).forEach(service -> addressesOf(service, environment));
    }

    static List<URI> addressesOf(String service, Environment environment) {
        String property = "stockade.services." + service;
        var addresses = Arrays.asList(environment.getProperty(property, String[].class, new String[0]));
        if (addresses.isEmpty() || !addresses.stream().allMatch(each -> each.matches("https?://[^/\\s_]+/?"))) {
            throw new BadSettingException(
                    property, "the addresses of " + service + "-service, like http://host-a:8080,http://host-b:8080");
        }
        return addresses.stream().map(URI::create).toList();
    }
}
