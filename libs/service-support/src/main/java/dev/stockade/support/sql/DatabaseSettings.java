package dev.stockade.support.sql;

import dev.stockade.support.BadSettingException;
import java.util.List;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Names a missing database setting before the pool fails on it with a vaguer message. */
@AutoConfiguration
@ConditionalOnClass(name = "com.zaxxer.hikari.HikariDataSource")
class DatabaseSettings {

    @Bean
    static BeanFactoryPostProcessor databaseSettingsCheck(Environment environment) {
        return beans -> {
            for (String part : List.of("url", "username", "password")) {
                if (environment.getProperty("spring.datasource." + part, "").isEmpty()) {
                    throw new BadSettingException("spring.datasource." + part, "the " + part + " for PostgreSQL");
                }
            }
        };
    }
}
