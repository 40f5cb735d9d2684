package dev.stockade.support.sql;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import dev.stockade.support.BadSettingException;
import dev.stockade.support.Traffic;
import dev.stockade.support.servlet.Reads;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** Reads have a small pool of their own, so that no number of them can take a connection from a checkout or a payment. */
@AutoConfiguration(before = DataSourceAutoConfiguration.class)
@ConditionalOnClass(HikariDataSource.class)
@Import({ChangeLog.class, DatabaseClock.class, Pipelines.class})
class ConnectionPools {

    private static final int READ_CONNECTIONS = 4;
    private static final int DRY_RUN_CONNECTIONS = 4;
    private static final Duration DRY_RUN_IDLE = Duration.ofSeconds(10);
    /** Longer than a statement may run. */
    private static final Duration ANSWER_PATIENCE = Duration.ofSeconds(12);

    private static final String READ_ONLY = "25006";

    /** Names a missing setting before the pool fails on it with a vaguer message. */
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

    @Bean
    @ConfigurationProperties("spring.datasource.hikari")
    HikariDataSource mainPool(DataSourceProperties settings) {
        var pool = settings.initializeDataSourceBuilder()
                .type(HikariDataSource.class)
                .build();
        pool.setPoolName("main");
        pool.setDataSource(new PrimaryConnector(pool.getJdbcUrl(), pool.getDataSourceProperties(), ANSWER_PATIENCE));
        pool.setExceptionOverride(new DropReadOnlySessions());
        return pool;
    }

    /** Connections of their own, so that migrations are free of the pools' limits. */
    @Bean
    FlywayConfigurationCustomizer migrateOnThePrimary(
            Environment settings, @Qualifier("mainPool") HikariDataSource main) {
        var connector = new PrimaryConnector(
                settings.getRequiredProperty("spring.flyway.url"), main.getDataSourceProperties(), Duration.ZERO);
        connector.setUsername(settings.getProperty("spring.flyway.user"));
        connector.setPassword(settings.getProperty("spring.flyway.password"));
        return flyway -> flyway.dataSource(connector);
    }

    @Bean
    HikariDataSource readPool(@Qualifier("mainPool") HikariDataSource main) {
        var pool = new HikariDataSource();
        main.copyStateTo(pool);
        pool.setPoolName("reads");
        pool.setMaximumPoolSize(READ_CONNECTIONS);
        pool.setMinimumIdle(READ_CONNECTIONS);
        return pool;
    }

    /** Its sessions see only the copies of the tables that {@link DryRunTables} makes. Between dry runs it has none. */
    @Bean
    HikariDataSource dryRunPool(@Qualifier("mainPool") HikariDataSource main) {
        var pool = new HikariDataSource();
        main.copyStateTo(pool);
        pool.setPoolName("dry-run");
        pool.setMaximumPoolSize(DRY_RUN_CONNECTIONS);
        pool.setMinimumIdle(0);
        pool.setIdleTimeout(DRY_RUN_IDLE.toMillis());
        pool.setConnectionInitSql(
                main.getConnectionInitSql() + "; select set_config('search_path', " + DryRunTables.SCHEMA + ", false)");
        return pool;
    }

    @Bean
    @Primary
    DataSource dataSource(
            @Qualifier("mainPool") HikariDataSource main,
            @Qualifier("readPool") HikariDataSource reads,
            @Qualifier("dryRunPool") HikariDataSource dryRun) {
        var pools = new AbstractRoutingDataSource() {
            @Override
            protected Object determineCurrentLookupKey() {
                return List.of(Traffic.current(), Reads.inProgress());
            }
        };
        pools.setTargetDataSources(Map.of(
                List.of(Traffic.LIVE, false), main,
                List.of(Traffic.LIVE, true), reads,
                List.of(Traffic.DRY_RUN, false), dryRun,
                List.of(Traffic.DRY_RUN, true), dryRun));
        return pools;
    }

    /** A session that a failover has left read-only passes the pool's checks, and would be kept for half an hour. */
    private static final class DropReadOnlySessions implements SQLExceptionOverride {
        @java.lang.Override
        public SQLExceptionOverride.Override adjudicate(SQLException failure) {
            return READ_ONLY.equals(failure.getSQLState())
                    ? SQLExceptionOverride.Override.MUST_EVICT
                    : SQLExceptionOverride.Override.CONTINUE_EVICT;
        }
    }
}
