package dev.stockade.lock;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Tells the beans that Spring made, however early, from those that it was handed, such as a test's mocks. */
final class CreatedBeans implements BeanFactoryPostProcessor {

    private final Set<String> names = ConcurrentHashMap.newKeySet();

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        beans.addBeanPostProcessor(new BeanPostProcessor() {
            @Override
            public Object postProcessBeforeInitialization(Object bean, String beanName) {
                names.add(beanName);
                return bean;
            }
        });
    }

    boolean contains(String beanName) {
        return names.contains(beanName);
    }
}
