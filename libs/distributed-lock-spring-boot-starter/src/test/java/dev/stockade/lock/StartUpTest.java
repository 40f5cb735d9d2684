package dev.stockade.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.lock.connection.RedissonClientAutoConfiguration;
import dev.stockade.stores.TestRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.redisson.api.RedissonClient;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class StartUpTest {

    private static App app;

    static class ReturnsMono {
        @DistributedLock(name = "x")
        Mono<String> work() {
            return Mono.empty();
        }
    }

    static class ReturnsFlux {
        @DistributedLock(name = "x")
        Flux<String> work() {
            return Flux.empty();
        }
    }

    static class ReturnsPlainFuture {
        @DistributedLock(name = "x")
        Future<String> work() {
            return new CompletableFuture<>();
        }
    }

    static class PrivateMethod {
        @DistributedLock(name = "x")
        @SuppressWarnings("UnusedMethod")
        private void work() {}
    }

    static class StaticMethod {
        @DistributedLock(name = "x")
        static void work() {}
    }

    static class FinalMethod {
        @DistributedLock(name = "x")
        final void work() {}
    }

    static final class FinalClass {
        @DistributedLock(name = "x")
        void work() {}
    }

    static class Malformed {
        @DistributedLock(name = "x", keys = "#id +")
        void work(String id) {}
    }

    static class Misspelt {
        @DistributedLock(name = "x", keys = "#di")
        void work(String id) {}
    }

    static class NoHash {
        @DistributedLock(name = "x", keys = "id")
        void work(String id) {}
    }

    static class BadWait {
        @DistributedLock(name = "x", waitFor = "soon")
        void work() {}
    }

    static class NoUnit {
        @DistributedLock(name = "x", waitFor = "5")
        void work() {}
    }

    static class BadName {
        @DistributedLock(name = "a{b}")
        void work() {}
    }

    public static class Sound {
        @DistributedLock(name = "sound")
        public boolean work() {
            return HeldLock.current().isHeld();
        }
    }

    record Eager(Sound needed) implements BeanPostProcessor, Ordered {
        @Override
        public int getOrder() {
            return 0;
        }
    }

    @BeforeAll
    static void start() {
        app = App.start(TestRedis.shared().springProperties());
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    /** With no AOP auto-configuration, and a client of its own. */
    private static ApplicationContextRunner application() {
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(
                        DistributedLockAutoConfiguration.class, RedissonClientAutoConfiguration.class))
                .withBean(
                        RedissonClient.class,
                        () -> app.bean(RedissonClient.class),
                        bean -> bean.setDestroyMethodName(""));
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(ReturnsMono.class, "its Mono would run after"),
                Arguments.of(ReturnsFlux.class, "its Flux would run after"),
                Arguments.of(ReturnsPlainFuture.class, "its Future would run after"),
                Arguments.of(PrivateMethod.class, "a private method cannot be proxied"),
                Arguments.of(StaticMethod.class, "a static method cannot be proxied"),
                Arguments.of(FinalMethod.class, "a final method cannot be proxied"),
                Arguments.of(FinalClass.class, "a final or sealed class"),
                Arguments.of(Malformed.class, "#id +"),
                Arguments.of(Misspelt.class, "#di is not among its parameters"),
                Arguments.of(NoHash.class, "write #name for a parameter"),
                Arguments.of(BadWait.class, "'soon' is not a valid duration"),
                Arguments.of(NoUnit.class, "waitFor needs a unit"),
                Arguments.of(BadName.class, "but was 'a{b}'"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeStopsTheStartAndNamesTheMethod(Class<?> bean, String reason) {
        application()
                .withBean(bean)
                .run(context -> assertThat(context.getStartupFailure())
                        .hasMessageContainingAll(bean.getSimpleName() + ".work", reason));
    }

    @Test
    void soDoesOneInALazyBean() {
        application()
                .withBean(Malformed.class, Malformed::new, bean -> bean.setLazyInit(true))
                .run(context -> assertThat(context.getStartupFailure()).hasMessageContaining("Malformed.work"));
    }

    @Test
    void soDoesABeanThatIsMadeTooEarlyToBeProxied() {
        application()
                .withBean("early", Sound.class)
                .withBean(Eager.class)
                .run(context ->
                        assertThat(context.getStartupFailure()).hasMessageContainingAll("Sound.work", "'early'"));
    }

    @Test
    void aTestMayReplaceALockedBeanWithAStandIn() {
        Sound standIn = new Sound();

        // This is how @MockitoBean and @TestBean put theirs in.
        application()
                .withInitializer(context -> context.getBeanFactory().registerSingleton("standIn", standIn))
                .run(context -> assertThat(context.getBean(Sound.class)).isSameAs(standIn));
    }

    @ParameterizedTest
    @CsvSource({"lease=10ms,from 1s to 1h", "wait-for=-1s,from zero to a day", "key-prefix={shop},no brace"})
    void aSettingOutOfRangeStopsTheStart(String setting, String reason) {
        application()
                .withPropertyValues("distributed-lock." + setting)
                .run(context ->
                        assertThat(context.getStartupFailure()).rootCause().hasMessageContaining(reason));
    }

    @Test
    void worksWithoutMicrometerAndWithTheApplicationsOwnClient() {
        application()
                .withClassLoader(new FilteredClassLoader("io.micrometer.core"))
                .withBean(Sound.class)
                .run(context -> {
                    assertThat(context)
                            .hasSingleBean(RedissonClient.class)
                            .doesNotHaveBean(RedissonClientAutoConfiguration.class);
                    assertThat(context.getBean(Sound.class).work()).isTrue();
                });
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void makesNoBeanTooEarly(CapturedOutput log) {
        application().withBean(Sound.class).run(context -> assertThat(context).hasNotFailed());

        assertThat(log).doesNotContain("not eligible");
    }

    @Test
    void describesItsSettingsToIdes() throws IOException {
        Path classes = Path.of("target/classes/META-INF/spring-configuration-metadata.json");

        assertThat(Files.readString(classes))
                .contains("distributed-lock.lease", "distributed-lock.wait-for", "distributed-lock.key-prefix")
                .contains("How long a lock outlives a holder");
    }
}
