package dev.stockade.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

@ExtendWith(OutputCaptureExtension.class)
class ProcessSettingsTest {

    private static final String TOKEN = "hush".repeat(8);

    @Test
    void theVariablesHaveTheirDocumentedNames() {
        var settings = startWith(Map.of("STOCKADE_SANDBOX", "true"));

        assertThat(settings.internalToken().reveal()).isEqualTo(TOKEN);

        assertThat(settings.sandbox()).isTrue();
        assertThat(settings.services().get("cart")).containsExactly("http://a:8080", "http://b:8080");
        assertThat(settings.toString()).doesNotContain("hush");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " "})
    void aBlankSettingIsNotSet(String blank) {
        var settings = startWith(Map.of("STOCKADE_SANDBOX", blank));

        assertThat(settings.sandbox()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "STOCKADE_INTERNAL_TOKEN, hush, a random secret",
        "STOCKADE_INTERNAL_TOKEN, '', a random secret",
        "STOCKADE_SERVICES_CART, '', the addresses of cart-service",
        "STOCKADE_SERVICES_CART, a:8080, the addresses of cart-service",
        "STOCKADE_SANDBOX, perhaps, true or false"
    })
    void aBadVariableIsNamedAndNoSecretIsPrinted(String variable, String value, String wanted, CapturedOutput output) {
        assertThatThrownBy(() -> startWith(Map.of(variable, value))).hasRootCauseInstanceOf(BadSettingException.class);

        assertThat(output.getAll())
                .contains("A setting is missing or wrong.", "Set " + variable + " to " + wanted)
                .doesNotContain("hush");
    }

    private static ProcessSettings startWith(Map<String, String> changes) {
        var variables = new HashMap<String, Object>(Map.of(
                "STOCKADE_INTERNAL_TOKEN", TOKEN + "\n",
                "STOCKADE_CALLS", "cart",
                "STOCKADE_SERVICES_CART", "http://a:8080, http://b:8080"));
        variables.putAll(changes);
        var environment = new StandardEnvironment();
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment.getPropertySources().replace(name, new SystemEnvironmentPropertySource(name, variables));
        try (var context = new SpringApplicationBuilder(SettingRules.class)
                .web(WebApplicationType.NONE)
                .environment(environment)
                .run()) {
            return context.getBean(ProcessSettings.class);
        }
    }
}
