package dev.stockade.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_USE_FIELD_INJECTION;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importPaths(Stream.of("gateway", "cart-service", "order-service", "inventory-service", "libs/web")
                    .map(module -> Path.of("..", module, "target/classes"))
                    .toList());

    @ParameterizedTest
    @ValueSource(strings = {"gateway", "cart", "order", "inventory", "web"})
    void featuresDependOnEachOtherInOneDirection(String module) {
        slices().matching("dev.stockade." + module + ".(*)..")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gateway", "cart", "order", "inventory"})
    void nothingReachesIntoAService(String service) {
        String inside = "dev.stockade." + service + "..";
        classes()
                .that()
                .resideInAPackage(inside)
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAPackage(inside)
                .check(PRODUCT);
    }

    @Test
    void onlyTheTwoClassesAroundTheLedgerKnowOfRedis() {
        noClasses()
                .that()
                .resideInAPackage("dev.stockade.inventory..")
                .and()
                .resideOutsideOfPackage("..counter")
                .and()
                .haveNameNotMatching(".*\\.(Reserver|LockedDeduction)")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.redisson..", "dev.stockade.lock..", "..inventory.counter")
                .because("no transaction may wait on Redis")
                .check(PRODUCT);
    }

    @Test
    void dependenciesArriveThroughConstructors() {
        NO_CLASSES_SHOULD_USE_FIELD_INJECTION.check(PRODUCT);
    }
}
