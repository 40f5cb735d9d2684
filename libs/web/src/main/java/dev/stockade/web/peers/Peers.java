package dev.stockade.web.peers;

import static java.util.Objects.requireNonNull;

import dev.stockade.web.BadSettingException;
import dev.stockade.web.Loop;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.client.loadbalancer.CompletionContext;
import org.springframework.cloud.client.loadbalancer.LoadBalancerLifecycle;
import org.springframework.cloud.client.loadbalancer.Request;
import org.springframework.cloud.client.loadbalancer.Response;
import org.springframework.cloud.loadbalancer.annotation.LoadBalancerClients;
import org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Balances calls to "cart", "order" and "inventory" over the addresses in {@code stockade.services.*}. */
@AutoConfiguration
@ConditionalOnClass(LoadBalancerClientFactory.class)
@LoadBalancerClients(defaultConfiguration = Peers.PerService.class)
class Peers {

    @Bean
    static BeanFactoryPostProcessor peerSettingsCheck(Environment environment) {
        String[] called = environment.getProperty("stockade.calls", String[].class, new String[0]);
        return beans -> Arrays.stream(called).forEach(service -> addressesOf(service, environment));
    }

    private static List<URI> addressesOf(String service, Environment environment) {
        String property = "stockade.services." + service;
        var addresses = Arrays.asList(environment.getProperty(property, String[].class, new String[0]));
        if (addresses.isEmpty() || !addresses.stream().allMatch(each -> each.matches("https?://[^/\\s_]+/?"))) {
            throw new BadSettingException(
                    property, "the addresses of " + service + "-service, like http://host-a:8080,http://host-b:8080");
        }
        return addresses.stream().map(URI::create).toList();
    }

    /** Spring Cloud makes one of these for each service. */
    static class PerService {

        @Bean
        LiveInstances instances(Environment environment) {
            String service = requireNonNull(LoadBalancerClientFactory.getName(environment));
            return new LiveInstances(service, addressesOf(service, environment));
        }

        @Bean
        Loop probes(LiveInstances instances) {
            return Loop.every("probe-" + instances.getServiceId(), Duration.ofMillis(500), instances::probe);
        }

        @Bean
        FailedCalls failedCalls(LiveInstances instances) {
            return new FailedCalls(instances);
        }
    }

    /** One unanswered call is enough to rest an instance until its next good probe. */
    record FailedCalls(LiveInstances instances) implements LoadBalancerLifecycle<Object, Object, ServiceInstance> {

        @Override
        public void onStart(Request<Object> request) {}

        @Override
        public void onStartRequest(Request<Object> request, Response<ServiceInstance> choice) {}

        @Override
        public void onComplete(CompletionContext<Object, ServiceInstance, Object> call) {
            var choice = call.getLoadBalancerResponse();
            if (call.status() == CompletionContext.Status.FAILED && choice != null && choice.getServer() != null) {
                instances.mark(choice.getServer(), false);
            }
        }
    }
}
