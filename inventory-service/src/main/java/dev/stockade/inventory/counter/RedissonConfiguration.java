package dev.stockade.inventory.counter;

import dev.stockade.lock.connection.RedissonTuning;
import org.redisson.spring.starter.RedissonAutoConfigurationCustomizer;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.Assert;

/** By default the client of Redisson's starter needs Redis at start-up, resends scripts and reads from replicas. */
@Configuration(proxyBeanMethods = false)
class RedissonConfiguration {

    @Bean
    RedissonAutoConfigurationCustomizer redissonTuning(DataRedisProperties redis) {
        // The starter would ignore these nodes and use localhost.
        Assert.isNull(redis.getMasterreplica(), "spring.data.redis.masterreplica is not supported: use Sentinel");
        // The starter ignores the URL's scheme, and would send the password in clear. It reads this flag after this
        // call.
        if (redis.getUrl() != null && redis.getUrl().startsWith("rediss:")) {
            redis.getSsl().setEnabled(true);
        }
        return RedissonTuning::apply;
    }
}
