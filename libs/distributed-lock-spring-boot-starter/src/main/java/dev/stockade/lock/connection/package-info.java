/** The {@code RedissonClient} bean, built from Spring Boot's {@code spring.data.redis.*} settings. */
@NullMarked
package dev.stockade.lock.connection;

import org.jspecify.annotations.NullMarked;
