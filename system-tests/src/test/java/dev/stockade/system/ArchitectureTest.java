package dev.stockade.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_USE_FIELD_INJECTION;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importPaths(Stream.of(
                            "gateway",
                            "cart-service",
                            "order-service",
                            "inventory-service",
                            "libs/service-support",
                            "libs/contracts")
                    .map(module -> Path.of("..", module, "target/classes"))
                    .toList());

    @ParameterizedTest
    @ValueSource(strings = {"gateway", "cart", "order", "inventory", "support"})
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

    /** Names, comments and SQL too, which no rule over classes can see. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            inventory-service ; payment|fulfil|webhook|refund|revenue|metadata|parcel
            libs/contracts    ; payment|fulfil|webhook|refund|revenue|metadata|parcel
            cart-service      ; payment|fulfil|webhook|refund|revenue|jdbc
            order-service     ; redis|movement|buyer_units
            gateway           ; redis\\.|jdbc|HoldRequest|HoldCommand
            """)
    void aModuleKnowsNothingOfWhatAnotherOwns(String module, String words) throws IOException {
        var forbidden = Pattern.compile(words, Pattern.CASE_INSENSITIVE);
        try (var files = Files.walk(Path.of("..", module, "src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(each -> !each.getParent().endsWith("handover"))
                    // The metadata in it is a photo's.
                    .filter(each -> !each.endsWith("Resizer.java"))
                    .toList()) {
                assertThat(Files.readString(file)).as("%s", file).doesNotContainPattern(forbidden);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CheckoutRules",
                "PricedCheckout",
                "HoldLifecycle",
                "HoldEffects",
                "TurnRules",
                "AmendmentRules",
                "Payment",
                "Earning",
                "Parcel"
            })
    void rulesTouchNoStoreAndNoFramework(String rules) {
        noClasses()
                .that()
                .haveSimpleName(rules)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "java.sql..")
                .orShould()
                .dependOnClassesThat()
                .areAnnotatedWith("org.springframework.stereotype.Repository")
                .check(PRODUCT);
    }

    @Test
    void dependenciesArriveThroughConstructors() {
        NO_CLASSES_SHOULD_USE_FIELD_INJECTION.check(PRODUCT);
    }
}
