package dev.stockade.lock.connection;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RFuture;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisConnectionException;
import org.redisson.misc.CompletableFutureWrapper;
import org.springframework.util.function.ThrowingSupplier;

/**
 * A {@link RedissonClient} that exists before Redis has answered. Until then it hands out stand-ins for scripts, topics
 * and the like, so that a constructor may keep one: their calls fail at once, and work as soon as there is a connection.
 */
final class DeferredClient {

    private DeferredClient() {}

    static RedissonClient of(Connector connector) {
        return (RedissonClient) proxy(RedissonClient.class, (proxy, method, arguments) -> {
            if (method.getName().equals("getConfig")) {
                return connector.config();
            }
            if (connector.isConnected() || !isHandle(method.getReturnType())) {
                return call(connector::client, method, arguments);
            }
            AtomicReference<@Nullable Object> real = new AtomicReference<>();
            ThrowingSupplier<Object> handle = () -> {
                if (real.get() == null) {
                    real.compareAndSet(null, method.invoke(connector.client(), arguments));
                }
                return Objects.requireNonNull(real.get());
            };
            return proxy(method.getReturnType(), (standIn, use, values) -> call(handle, use, values));
        });
    }

    private static boolean isHandle(Class<?> type) {
        return type.isInterface() && !CompletionStage.class.isAssignableFrom(type);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The proxy hands the future to the caller.
    private static @Nullable Object call(Supplier<?> target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target.get(), arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        } catch (RedisConnectionException notYet) {
            if (method.getReturnType() == RFuture.class) {
                return new CompletableFutureWrapper<>(CompletableFuture.failedFuture(notYet));
            }
            throw notYet;
        }
    }

    private static Object proxy(Class<?> type, InvocationHandler handler) {
        InvocationHandler withIdentity = (proxy, method, arguments) -> {
            if (method.getDeclaringClass() != Object.class) {
                return handler.invoke(proxy, method, arguments);
            }
            return switch (method.getName()) {
                case "equals" -> proxy == arguments[0];
                case "hashCode" -> System.identityHashCode(proxy);
                default -> "Deferred " + type.getSimpleName();
            };
        };
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, withIdentity);
    }
}
