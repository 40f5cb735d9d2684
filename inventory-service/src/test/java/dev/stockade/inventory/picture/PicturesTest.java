package dev.stockade.inventory.picture;

import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.sql;
import static dev.stockade.inventory.RunningInventory.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.support.Digests;
import dev.stockade.support.servlet.Actor;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PicturesTest {
    private final Pictures pictures = bean(Pictures.class);

    @Test
    void onlyWhatNothingHasUsedForAWeekIsRemoved() {
        var old = Stream.generate(this::upload).limit(7).toList();
        var urls = old.stream().map(name -> "/pictures/" + name).toList();
        newSale(Map.of(
                "heroUrl", urls.get(0), "description", "![](" + urls.get(1).replace(".", "-400.") + ")"));
        ok("PATCH", "/api/admin/products/" + newProduct(1), Map.of("imageUrl", "https://shop.example" + urls.get(2)));
        ok("PUT", "/api/admin/listings/" + unique("l"), Map.of("name", "n", "pictures", List.of(urls.get(3))));
        ok("PATCH", "/api/admin/shop", Map.of("logoUrl", urls.get(4)));
        sql("update picture set needed_at = now() - interval '8 days'");
        pictures.renew(old.get(5).replace(".jpg", ""));
        String recent = upload();

        pictures.removeUnused();

        assertThat(old).filteredOn(name -> pictures.find(name, 400).isEmpty()).containsExactly(old.get(6));
        assertThat(pictures.find(recent, 400)).isPresent();
    }

    private String upload() {
        return pictures.add(
                Digests.hex(unique("p")), new Sizes("jpg", Map.of(400, new byte[1])), new Actor("operator"));
    }
}
