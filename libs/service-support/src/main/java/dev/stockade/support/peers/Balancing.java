package dev.stockade.support.peers;

import static java.util.Objects.requireNonNull;

import dev.stockade.support.Loop;
import dev.stockade.support.ProcessSettings;
import dev.stockade.support.ShopClock;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.client.loadbalancer.CompletionContext;
import org.springframework.cloud.client.loadbalancer.LoadBalancerLifecycle;
import org.springframework.cloud.client.loadbalancer.Request;
import org.springframework.cloud.client.loadbalancer.Response;
import org.springframework.cloud.loadbalancer.core.RoundRobinLoadBalancer;
import org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory;
import org.springframework.cloud.loadbalancer.support.SimpleObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Spring Cloud makes one of these for each service, in a context of its own. */
class Balancing {

    @Bean
    LiveInstances instances(Environment environment, ProcessSettings settings) {
        String service = requireNonNull(LoadBalancerClientFactory.getName(environment));
        var addresses = requireNonNull(settings.services().get(service), "Not in stockade.calls: " + service);
        return new LiveInstances(
                new PeerAddresses(service, addresses.stream().map(URI::create).toList(), InetAddress::getAllByName));
    }

    @Bean
    RoundRobinLoadBalancer balancer(LiveInstances instances) {
        return new RoundRobinLoadBalancer(new SimpleObjectProvider<>(instances), instances.getServiceId());
    }

    @Bean
    Loop probes(LiveInstances instances) {
        return Loop.every("probe-" + instances.getServiceId(), Duration.ofMillis(500), instances::probe);
    }

    /** A loop of its own, since a look-up can take seconds. */
    @Bean
    Loop lookUps(LiveInstances instances) {
        return Loop.every("look-up-" + instances.getServiceId(), Duration.ofMillis(500), instances::lookUp);
    }

    @Bean
    CallOutcomes callOutcomes() {
        return new CallOutcomes();
    }

    /** A call that fails, or is slow to be answered, tells of a lost instance before a probe does. */
    record CallOutcomes() implements LoadBalancerLifecycle<Object, Object, ServiceInstance> {

        @Override
        public void onStart(Request<Object> request) {}

        @Override
        public void onStartRequest(Request<Object> request, Response<ServiceInstance> choice) {
            if (choice.getServer() instanceof Peer peer) {
                peer.called(ShopClock.elapsedMillis());
            }
        }

        @Override
        public void onComplete(CompletionContext<Object, ServiceInstance, Object> call) {
            var choice = call.getLoadBalancerResponse();
            if (choice == null || !(choice.getServer() instanceof Peer peer)) {
                return;
            }
            if (call.status() == CompletionContext.Status.FAILED) {
                peer.failedACall();
            } else {
                peer.answeredACall();
            }
        }
    }
}
