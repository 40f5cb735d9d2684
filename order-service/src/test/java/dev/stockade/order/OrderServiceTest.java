package dev.stockade.order;

import dev.stockade.order.book.Orders;
import dev.stockade.order.cart.Carts;
import dev.stockade.order.inventory.Inventory;
import dev.stockade.order.inventory.Reservation;
import dev.stockade.stores.TestPostgres;
import java.util.UUID;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** order-service on real PostgreSQL. Its two neighbours are played by {@link Neighbours}, which can be made to fail. */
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
        static BeanDefinitionRegistryPostProcessor neighboursInMemory() {
            return registry -> {
                registry.getBeanDefinition(Inventory.class.getName()).setAutowireCandidate(false);
                registry.getBeanDefinition(Carts.class.getName()).setAutowireCandidate(false);
                registry.registerBeanDefinition("neighbours", new RootBeanDefinition(Neighbours.class));
            };
        }
    }

    protected final String buyerId = "buyer-" + UUID.randomUUID();
    protected final String sku = "Sku-" + UUID.randomUUID();

    @Autowired
    protected Neighbours neighbours;

    @Autowired
    protected Orders orders;

    @DynamicPropertySource
    static void database(DynamicPropertyRegistry settings) {
        TestPostgres.shared()
                .newDatabase()
                .springProperties()
                .forEach((name, value) -> settings.add(name, () -> value));
    }

    protected Reservation newReservation() {
        return Neighbours.reservation(UUID.randomUUID(), buyerId, "fingerprint", null, sku);
    }
}
