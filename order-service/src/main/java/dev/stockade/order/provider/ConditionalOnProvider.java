package dev.stockade.order.provider;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;

/** Marks what exists only in a shop that has a payment provider. The next provider adds its setting here. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ConditionalOnExpression("!environment.getProperty('stockade.stripe.secret-key', '').isBlank()")
public @interface ConditionalOnProvider {}
