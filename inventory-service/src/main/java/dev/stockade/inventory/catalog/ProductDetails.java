package dev.stockade.inventory.catalog;

import dev.stockade.support.Inputs;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an operator may edit on a product. Stock is not among it: that moves only by a stated difference. */
public record ProductDetails(
        String name,
        Integer price,
        @Nullable String imageUrl,
        @Nullable String sale) {

    /** "//host" and "/\host" are other sites to a browser, so a path must not start that way. */
    private static final Pattern IMAGE_URL = Pattern.compile("(https://[^/\\s\\\\]|/(?![/\\\\]))\\S*");

    public ProductDetails {
        Inputs.text("name", name, Inputs.MAX_NAME_LENGTH);
        Inputs.within("price", price, 0, Inputs.MAX_PRICE);
        if (imageUrl != null) {
            checkedImageUrl(imageUrl);
        }
        sale = sale == null ? null : Inputs.keyOf(Inputs.id("sale", sale));
    }

    public static String checkedImageUrl(String imageUrl) {
        if (!IMAGE_URL.matcher(Inputs.text("imageUrl", imageUrl, 2000)).matches()) {
            throw Inputs.invalid("imageUrl must be an https:// address or a path starting with /, with no spaces.");
        }
        return imageUrl;
    }

    static ProductDetails of(Product product) {
        return new ProductDetails(product.name(), product.price(), product.imageUrl(), product.saleKey());
    }
}
