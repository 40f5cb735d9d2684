package dev.stockade.support.sql;

import dev.stockade.support.Loop;
import dev.stockade.support.ShopClock;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Keeps the {@link ShopClock} right. */
public record DatabaseClock(JdbcClient jdbc) {

    public long read() {
        return jdbc.sql("select (extract(epoch from clock_timestamp()) * 1000)::bigint")
                .query(Long.class)
                .single();
    }

    @Bean
    Loop shopClockLoop() {
        return Loop.every("shop-clock", Duration.ofSeconds(1), () -> ShopClock.correctBy(this::read));
    }
}
