package dev.stockade.lock;

import dev.stockade.lock.connection.RedisConnector;
import dev.stockade.lock.connection.RedissonClientAutoConfiguration;
import io.micrometer.core.instrument.MeterRegistry;
import org.redisson.api.RedissonClient;
import org.springframework.aop.config.AopConfigUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Role;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/** Turns on {@link DistributedLock}, and provides {@link DistributedLocks}. */
@AutoConfiguration(after = RedissonClientAutoConfiguration.class)
@EnableConfigurationProperties(DistributedLockProperties.class)
@Import(DistributedLockAutoConfiguration.Proxying.class)
public final class DistributedLockAutoConfiguration {

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static LockAdvisor distributedLockAdvisor(ConfigurableListableBeanFactory beans) {
        return new LockAdvisor(beans);
    }

    /** Registered first, because creating another post-processor may already create a transaction manager. */
    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static BeanFactoryPostProcessor distributedLockCommitGuard() {
        return beans -> beans.addBeanPostProcessor(new CommitGuard());
    }

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static CreatedBeans distributedLockCreatedBeans() {
        return new CreatedBeans();
    }

    @Bean
    RedisConnector distributedLockConnector(RedissonClient redisson) {
        return new RedisConnector(redisson);
    }

    @Bean
    @Lazy(false)
    RedisLocks distributedLocks(
            RedissonClient redisson,
            RedisConnector connector,
            DistributedLockProperties properties,
            LockMetrics metrics,
            Environment environment) {
        return new RedisLocks(
                redisson, connector, properties, RedissonClientAutoConfiguration.timeout(environment), metrics);
    }

    @Bean
    @ConditionalOnMissingBean
    LockMetrics noDistributedLockMetrics() {
        return LockMetrics.NONE;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterRegistry.class)
    static class WithMicrometer {

        @Bean
        LockMetrics distributedLockMetrics(ObjectProvider<MeterRegistry> registries) {
            MeterRegistry registry = registries.getIfUnique();
            return registry == null ? LockMetrics.NONE : new MicrometerLockMetrics(registry);
        }
    }

    /** Without this, {@code spring.aop.auto=false} would let every locked method run unlocked. */
    static class Proxying implements ImportBeanDefinitionRegistrar {

        @Override
        public void registerBeanDefinitions(AnnotationMetadata metadata, BeanDefinitionRegistry registry) {
            AopConfigUtils.registerAutoProxyCreatorIfNecessary(registry);
        }
    }
}
