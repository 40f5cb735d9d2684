package dev.stockade.support.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.cloud.client.ServiceInstance;

class LiveInstancesTest {

    private final LiveInstances instances =
            new LiveInstances("order", List.of(URI.create("http://a:1"), URI.create("http://b")));
    private final List<ServiceInstance> both = live();

    @Test
    void aSilentInstanceRestsUntilItAnswers() {
        instances.failedACall(both.get(0));
        assertThat(live()).extracting(ServiceInstance::getUri).containsExactly(URI.create("http://b:80"));
        instances.probed(both.get(0), true);
        assertThat(live()).isEqualTo(both);
    }

    @Test
    void whenNoneAnswersAllAreTried() {
        both.forEach(each -> instances.probed(each, false));
        assertThat(live()).isEqualTo(both);
    }

    @Test
    void aHungInstanceGetsNoCallsWhenTheOtherFailsOneOrMissesAProbe() {
        instances.probed(both.get(0), false);
        instances.failedACall(both.get(1));
        assertThat(live()).containsExactly(both.get(1));

        both.forEach(each -> instances.probed(each, false));
        assertThat(live()).containsExactly(both.get(1));
    }

    private List<ServiceInstance> live() {
        return instances.get().blockFirst();
    }
}
