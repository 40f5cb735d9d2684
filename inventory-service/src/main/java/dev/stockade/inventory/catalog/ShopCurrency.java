package dev.stockade.inventory.catalog;

import dev.stockade.support.BadSettingException;
import java.util.Currency;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The shop's one currency. A changed setting would silently reprice everything, so it stops the start-up. */
@Component
@EnableConfigurationProperties(ShopCurrency.Settings.class)
public class ShopCurrency implements SmartInitializingSingleton {

    @ConfigurationProperties("stockade")
    record Settings(@DefaultValue("USD") String currency) {}

    private static final String SETTING = "stockade.currency";

    private final Currency currency;
    private final JdbcClient jdbc;

    ShopCurrency(Settings settings, JdbcClient jdbc) {
        this.currency = Currency.getAvailableCurrencies().stream()
                .filter(known -> known.getCurrencyCode().equalsIgnoreCase(settings.currency())
                        && known.getDefaultFractionDigits() >= 0)
                .findAny()
                .orElseThrow(() -> new BadSettingException(SETTING, "an ISO 4217 currency code, like USD"));
        this.jdbc = jdbc;
    }

    /** The last step of the start that needs no port, so that the image's build gets this far without a database. */
    @Override
    public void afterSingletonsInstantiated() {
        jdbc.sql("insert into shop (currency) values (?) on conflict do nothing")
                .param(currency.getCurrencyCode())
                .update();
        String stored =
                jdbc.sql("select currency from shop").query(String.class).single();
        if (!stored.equals(currency.getCurrencyCode())) {
            throw new BadSettingException(SETTING, stored + ", the currency of the prices in this database");
        }
    }

    public String code() {
        return currency.getCurrencyCode();
    }

    public int decimals() {
        return currency.getDefaultFractionDigits();
    }
}
