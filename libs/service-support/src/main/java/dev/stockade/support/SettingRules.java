package dev.stockade.support;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.convert.ConversionFailedException;

/**
 * Holds for every record of {@code stockade.*} settings. A blank one is not set, as Compose and Helm pass on those that
 * were left empty; and one of the wrong type is named, without its value.
 */
@AutoConfiguration
@EnableConfigurationProperties(ProcessSettings.class)
class SettingRules implements ConfigurationPropertiesBindHandlerAdvisor {

    private static final ConfigurationPropertyName OURS = ConfigurationPropertyName.of("stockade");
    private static final Map<Class<?>, String> WANTED = Map.of(
            int.class,
            "a whole number",
            boolean.class,
            "true or false",
            Boolean.class,
            "true or false",
            Duration.class,
            "a time, like 30s");

    @Override
    public BindHandler apply(BindHandler parent) {
        return new AbstractBindHandler(parent) {
            @Override
            public @Nullable Object onSuccess(
                    ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object value) {
                if (OURS.isAncestorOf(name) && value instanceof String text) {
                    return text.isBlank() ? null : text.strip();
                }
                return super.onSuccess(name, target, context, value);
            }

            @Override
            public @Nullable Object onFailure(
                    ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error)
                    throws Exception {
                var given = context.getConfigurationProperty();
                if (!OURS.isAncestorOf(name) || given == null || !(error instanceof ConversionFailedException)) {
                    return super.onFailure(name, target, context, error);
                }
                if (given.getValue().toString().isBlank()) {
                    return null;
                }
                throw new BadSettingException(
                        name.toString(), WANTED.getOrDefault(target.getType().toClass(), "a valid value"));
            }
        };
    }
}
