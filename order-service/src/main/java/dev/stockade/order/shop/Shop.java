package dev.stockade.order.shop;

import dev.stockade.contracts.ShopProfile;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.support.BadSettingException;
import dev.stockade.support.Outages;
import dev.stockade.support.Urls;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What this service knows of the shop itself: its address, its brand and its key. */
@Component
@EnableConfigurationProperties(Shop.Settings.class)
public class Shop {
    @ConfigurationProperties("stockade")
    record Settings(@Nullable String publicUrl) {
        Settings {
            Urls.requireSecure("stockade.public-url", publicUrl);
            if (publicUrl != null && !publicUrl.matches("https?://[^/?#@]+/?")) {
                throw new BadSettingException(
                        "stockade.public-url", "the shop's address with no path, like https://shop.example");
            }
        }
    }

    private record Copy(ShopProfile profile, long readAt) {}

    private static final Duration PROFILE_LIFE = Duration.ofMillis(500);

    private final @Nullable String publicUrl;
    private final InventoryClient inventory;
    private final JdbcClient jdbc;
    private volatile @Nullable Copy latest;

    Shop(Settings settings, InventoryClient inventory, JdbcClient jdbc) {
        this.publicUrl =
                settings.publicUrl() == null ? null : settings.publicUrl().replaceFirst("/$", "");
        this.inventory = inventory;
        this.jdbc = jdbc;
    }

    public Optional<String> publicUrl() {
        return Optional.ofNullable(publicUrl);
    }

    /** Stops the start-up if it is not set. */
    public void requirePublicUrl(String neededBy) {
        if (publicUrl == null) {
            throw new BadSettingException(
                    "stockade.public-url",
                    "the shop's address, like https://shop.example, which " + neededBy + " leads back to");
        }
    }

    /** Makes a whole address of a path on the shop. */
    public String absolute(String url) {
        return url.startsWith("/") ? publicUrl().orElse("") + url : url;
    }

    public String pageOf(UUID order) {
        return absolute("/#/orders/" + order);
    }

    public String key() {
        return jdbc.sql("select key from shop_key where only_row")
                .query(String.class)
                .single();
    }

    /** While inventory-service is away, the last that was read. */
    public ShopProfile profile() {
        Copy copy = latest;
        if (copy != null && System.nanoTime() - copy.readAt() < PROFILE_LIFE.toNanos()) {
            return copy.profile();
        }
        ShopProfile profile;
        try {
            profile = inventory.shop();
        } catch (RuntimeException failure) {
            if (copy == null || !Outages.explain(failure)) {
                throw failure;
            }
            profile = copy.profile();
        }
        latest = new Copy(profile, System.nanoTime());
        return profile;
    }
}
