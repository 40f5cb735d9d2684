package dev.stockade.support.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.cloud.client.ServiceInstance;

class LiveInstancesTest {

    private List<String> inDns = List.of("192.0.2.1", "192.0.2.2");
    private final PeerAddresses addresses =
            new PeerAddresses("order", List.of(URI.create("http://orders:8080")), this::lookUp);
    private final LiveInstances instances = new LiveInstances(addresses);
    private Peer first;
    private Peer second;

    @BeforeEach
    void bothAnswer() {
        addresses.refresh();
        addresses.all().forEach(peer -> peer.probed(true));
        first = addresses.all().get(0);
        second = addresses.all().get(1);
    }

    @Test
    void anInstanceThatFailsACallRestsUntilItAnswersAProbe() {
        first.failedACall();
        assertThat(instances.bestAt(0)).containsExactly(second);

        first.probed(true);
        assertThat(instances.bestAt(0)).containsExactly(first, second);
    }

    @Test
    void whenNoneAnswersAllAreTried() {
        addresses.all().forEach(peer -> peer.probed(false));

        assertThat(instances.bestAt(0)).containsExactly(first, second);
    }

    @Test
    void aHungInstanceGetsNoCallsWhenTheOtherFailsOneOrMissesAProbe() {
        first.probed(false);
        second.failedACall();
        assertThat(instances.bestAt(0)).containsExactly(second);

        addresses.all().forEach(peer -> peer.probed(false));
        assertThat(instances.bestAt(0)).containsExactly(second);
    }

    @Test
    void anOverdueCallSendsTheNextElsewhereBeforeAnyProbeIsMissed() {
        first.called(0);
        second.called(100);
        first.called(300);

        assertThat(instances.bestAt(399)).containsExactly(first, second);
        assertThat(instances.bestAt(400)).containsExactly(second);
        assertThat(instances.bestAt(900)).as("when both are overdue").containsExactly(second);
        first.answeredACall();
        assertThat(instances.bestAt(900)).containsExactly(first);
    }

    @Test
    void aNewAddressGetsCallsOnceItHasAnsweredAndAnOldOneNoMore() {
        inDns = List.of("2001:db8::3", "192.0.2.2");
        assertThat(addresses.refresh()).isTrue();
        assertThat(instances.bestAt(0)).containsExactly(second);

        addresses.all().forEach(peer -> peer.probed(true));
        assertThat(called()).containsExactly("http://192.0.2.2:8080", "http://[2001:db8:0:0:0:0:0:3]:8080");
        assertThat(addresses.refresh()).isFalse();
    }

    @Test
    void whileDnsFailsAnAddressIsKeptForAsLongAsItAnswers() {
        inDns = List.of();
        first.probed(false);
        addresses.refresh();
        assertThat(addresses.all()).containsExactly(second);

        second.probed(false);
        addresses.refresh();
        assertThat(called()).containsExactly("http://orders:8080");
    }

    @Test
    void anHttpsAddressKeepsItsName() {
        var secure = new PeerAddresses("order", List.of(URI.create("https://orders")), this::lookUp);

        secure.refresh();

        assertThat(secure.all()).extracting(Peer::getUri).containsExactly(URI.create("https://orders:443"));
    }

    private List<String> called() {
        return instances.bestAt(0).stream()
                .map(ServiceInstance::getUri)
                .map(URI::toString)
                .toList();
    }

    private InetAddress[] lookUp(String name) throws UnknownHostException {
        if (inDns.isEmpty()) {
            throw new UnknownHostException(name);
        }
        var found = new InetAddress[inDns.size()];
        for (int i = 0; i < found.length; i++) {
            found[i] = InetAddress.getByName(inDns.get(i));
        }
        return found;
    }
}
