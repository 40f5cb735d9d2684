package dev.stockade.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class HeapTest {

    private static final int CALLS = 150;

    @Test
    void aRequestThatWasAnsweredFromMemoryDoesNotStayOnTheHeap() throws JMException {
        Client visitor = TestGateway.plain().visitor();
        assertThat(visitor.get("/api/products").outcome()).isEqualTo("200");
        long before = liveRequests();

        for (int i = 0; i < CALLS; i++) {
            assertThat(visitor.get("/api/products").outcome()).isEqualTo("200");
            assertThat(visitor.get("/api/cart").outcome()).isEqualTo("401 UNAUTHENTICATED");
        }

        assertThat(liveRequests() - before).isLessThan(CALLS / 2);
    }

    private static long liveRequests() throws JMException {
        Object histogram = ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {null},
                        new String[] {String[].class.getName()});
        return histogram
                .toString()
                .lines()
                .filter(line -> line.endsWith(" reactor.netty.http.server.HttpServerOperations"))
                .mapToLong(line -> Long.parseLong(line.strip().split(" +", 3)[1]))
                .sum();
    }
}
