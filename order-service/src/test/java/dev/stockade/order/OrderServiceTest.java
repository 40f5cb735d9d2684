package dev.stockade.order;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.order.clients.CartClient;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.order.handover.HandOverClient;
import dev.stockade.order.store.OrderSearch;
import dev.stockade.order.store.Orders;
import dev.stockade.order.sync.HoldChanges;
import dev.stockade.stores.TestPostgres;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** order-service on real PostgreSQL. The other services are played by {@link FakeServices}, which can be made to fail. */
@SpringBootTest(
        properties = {
            "stockade.internal-token=0123456789abcdef0123456789abcdef",
            "stockade.services.inventory=http://127.0.0.1:1",
            "stockade.services.cart=http://127.0.0.1:1",
            "spring.cloud.openfeign.client.config.default.read-timeout=60000",
            "spring.datasource.hikari.connection-timeout=20000"
        })
@Import(OrderServiceTest.Played.class)
public abstract class OrderServiceTest {

    @TestConfiguration
    static class Played {
        /** The generated Feign clients are primary, so they have to be set aside and cannot be outranked. */
        @Bean
        static BeanDefinitionRegistryPostProcessor servicesInMemory() {
            return registry -> {
                Stream.of(InventoryClient.class, CartClient.class, HandOverClient.class)
                        .forEach(client ->
                                registry.getBeanDefinition(client.getName()).setAutowireCandidate(false));
                registry.registerBeanDefinition("services", new RootBeanDefinition(FakeServices.class));
            };
        }
    }

    protected static final WebhookReceiver RECEIVER = new WebhookReceiver();

    protected final String buyerId = "buyer-" + UUID.randomUUID();
    protected final String sku = "Sku-" + UUID.randomUUID();

    @Autowired
    protected FakeServices services;

    @Autowired
    protected Orders orders;

    @Autowired
    protected OrderSearch search;

    @Autowired
    protected HoldChanges changes;

    @DynamicPropertySource
    static void database(DynamicPropertyRegistry settings) {
        settings.add("stockade.webhooks.urls", RECEIVER::address);
        settings.add("stockade.webhooks.secret", () -> WebhookReceiver.SECRET);
        TestPostgres.shared()
                .newDatabase()
                .springProperties()
                .forEach((name, value) -> settings.add(name, () -> value));
    }

    protected Hold stored(Hold hold) {
        services.ledger.put(hold.id(), hold);
        changes.record(List.of(new HoldOutcome.Changed(hold)), List.of());
        return hold;
    }

    protected Hold newHold() {
        return FakeServices.hold(UUID.randomUUID(), buyerId, "fingerprint", null, sku);
    }
}
