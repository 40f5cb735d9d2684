package dev.stockade.lock;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.StaticMethodMatcherPointcutAdvisor;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/** The aspect: finds {@link DistributedLock} methods, refuses at start-up those it cannot guard, and wraps the rest. */
@SuppressWarnings("serial") // Spring's advisors are Serializable, but this one is never serialized.
final class LockAdvisor extends StaticMethodMatcherPointcutAdvisor implements SmartInitializingSingleton {

    /** Inside Spring Security's checks, and outside transactions and caches, which come last by default. */
    private static final int ORDER = 10_000;

    private final ConfigurableListableBeanFactory beans;
    private final Map<Class<?>, Map<Method, LockedMethod>> methodsByClass = new ConcurrentHashMap<>();

    /** Advisors are made before other beans can be post-processed, so this one fetches its own late. */
    private final SingletonSupplier<RedisLocks> locks;

    LockAdvisor(ConfigurableListableBeanFactory beans) {
        this.beans = beans;
        this.locks = SingletonSupplier.of(() -> beans.getBean(RedisLocks.class));
        setOrder(ORDER);
        setClassFilter(type -> !methodsOf(type).isEmpty());
        setAdvice((MethodInterceptor) this::invoke);
    }

    @Override
    public boolean matches(Method method, Class<?> targetClass) {
        return find(method, targetClass) != null;
    }

    /** Covers lazy and prototype beans too, which nothing has looked at yet. */
    @Override
    public void afterSingletonsInstantiated() {
        CreatedBeans created = beans.getBean(CreatedBeans.class);
        for (String name : beans.getBeanNamesForType(Object.class, true, false)) {
            Class<?> type = beans.getType(name, false);
            if (type == null) {
                continue;
            }
            for (LockedMethod method : methodsOf(type).values()) {
                Object singleton = beans.getSingleton(name);
                Assert.state(
                        !created.contains(name) || !type.isInstance(singleton) || AopUtils.isAopProxy(singleton),
                        () -> method.title() + ": bean '" + name
                                + "' has no proxy: it was made too early, for a post-processor");
            }
        }
        LockMetrics metrics = beans.getBean(LockMetrics.class);
        methodsByClass.values().stream()
                .flatMap(methods -> methods.values().stream())
                .forEach(method -> metrics.register(method.template().name()));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The proxy hands the future to the caller.
    private @Nullable Object invoke(MethodInvocation call) throws Throwable {
        Class<?> type = AopProxyUtils.ultimateTargetClass(Objects.requireNonNull(call.getThis()));
        LockedMethod method = Objects.requireNonNull(find(call.getMethod(), type));
        LockHandle handle;
        try {
            handle = locks.obtain().acquire(method.request(call.getArguments()));
        } catch (LockException e) {
            if (method.returnsFuture()) {
                return CompletableFuture.failedFuture(e);
            }
            throw e;
        }
        try (handle) {
            Object result = call.proceed();
            return method.returnsFuture() && result instanceof CompletionStage<?> work
                    ? handle.keepUntil(work)
                    : result;
        }
    }

    private @Nullable LockedMethod find(Method method, Class<?> type) {
        Map<Method, LockedMethod> methods = methodsOf(type);
        LockedMethod found = methods.get(method);
        return found != null ? found : methods.get(AopUtils.getMostSpecificMethod(method, type));
    }

    private Map<Method, LockedMethod> methodsOf(Class<?> type) {
        return methodsByClass.computeIfAbsent(ClassUtils.getUserClass(type), this::inspect);
    }

    private Map<Method, LockedMethod> inspect(Class<?> type) {
        if (!AnnotationUtils.isCandidateClass(type, DistributedLock.class)) {
            return Map.of();
        }
        return MethodIntrospector.selectMethods(type, (MethodIntrospector.MetadataLookup<LockedMethod>) method -> {
            DistributedLock lock = AnnotatedElementUtils.findMergedAnnotation(method, DistributedLock.class);
            return lock == null ? null : LockedMethod.of(type, method, lock, beans);
        });
    }
}
