package dev.stockade.lock;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableBeanFactory;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.KotlinDetector;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** A method's annotation, checked and parsed. */
record LockedMethod(
        String title, LockRequest template, @Nullable KeyExpression keys, boolean returnsFuture) {

    /** No expression can give the empty key. */
    private static final List<String> SHARED_KEY = List.of("");

    /** Throws {@link IllegalStateException}, naming the method, if it could not be locked as it asks. */
    static LockedMethod of(Class<?> type, Method method, DistributedLock lock, ConfigurableBeanFactory beans) {
        String title = "@DistributedLock on " + ClassUtils.getQualifiedMethodName(method, type);
        try {
            checkProxyable(type, method);
            String waitFor = resolve(lock.waitFor(), beans);
            LockRequest template = new LockRequest(
                    resolve(lock.name(), beans),
                    SHARED_KEY,
                    waitFor.isEmpty() ? null : duration(waitFor),
                    lock.mode(),
                    lock.fair(),
                    lock.checkBeforeCommit());
            KeyExpression keys = lock.keys().isEmpty() ? null : new KeyExpression(lock.keys(), method, beans);
            return new LockedMethod(title, template, keys, returnsFuture(method));
        } catch (RuntimeException e) {
            throw new IllegalStateException(title + ": " + e.getMessage(), e);
        }
    }

    LockRequest request(@Nullable Object[] arguments) {
        try {
            return keys == null ? template : template.withKeys(keys.evaluate(arguments));
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(title + ": " + e.getMessage(), e);
        }
    }

    private static String resolve(String text, ConfigurableBeanFactory beans) {
        return Objects.requireNonNullElse(beans.resolveEmbeddedValue(text), "").strip();
    }

    private static Duration duration(String text) {
        Assert.isTrue(
                !text.matches("0*[1-9]\\d*"), () -> "waitFor needs a unit, as in " + text + "ms or " + text + "s");
        return DurationStyle.detectAndParse(text);
    }

    private static void checkProxyable(Class<?> type, Method method) {
        if (Proxy.isProxyClass(type)) {
            // Its class and methods are final, but Spring proxies it through its interfaces.
            return;
        }
        int modifiers = method.getModifiers();
        int barred = modifiers & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL);
        Assert.isTrue(barred == 0, () -> "a " + Modifier.toString(barred) + " method cannot be proxied");
        Assert.isTrue(
                !Modifier.isFinal(type.getModifiers()) && !type.isSealed(),
                "a method of a final or sealed class cannot be proxied");
        Assert.isTrue(
                Modifier.isPublic(modifiers)
                        || Modifier.isProtected(modifiers)
                        || method.getDeclaringClass().getPackageName().equals(type.getPackageName()),
                "a package-private method inherited from another package cannot be proxied");
    }

    private static boolean returnsFuture(Method method) {
        Class<?> result = method.getReturnType();
        if (result == CompletableFuture.class || result == CompletionStage.class) {
            return true;
        }
        boolean finishesLater = Future.class.isAssignableFrom(result)
                || CompletionStage.class.isAssignableFrom(result)
                || Flow.Publisher.class.isAssignableFrom(result)
                || ReactiveAdapterRegistry.getSharedInstance().getAdapter(result) != null
                || KotlinDetector.isSuspendingFunction(method);
        Assert.isTrue(
                !finishesLater,
                () -> "the work behind its " + result.getSimpleName()
                        + " would run after the lock's release; return a value or a CompletableFuture");
        return false;
    }
}
