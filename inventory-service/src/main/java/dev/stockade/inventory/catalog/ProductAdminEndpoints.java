package dev.stockade.inventory.catalog;

import dev.stockade.inventory.stock.Movements;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Edits;
import dev.stockade.support.servlet.IdempotencyKey;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping("/api/admin/products")
record ProductAdminEndpoints(
        Products products, Sales sales, ProductEditor editor, ProductViews views, Movements movements) {

    record NewProduct(
            String name,
            Integer price,
            Integer total,
            @Nullable String imageUrl,
            @Nullable String sale,
            @Nullable String listing,
            @Nullable Map<String, String> options) {}

    @GetMapping
    Page<ProductViews.ForOperator> list(
            @RequestParam(required = false) @Nullable String sale,
            @RequestParam(required = false) @Nullable String search,
            @RequestParam(required = false) @Nullable String alone,
            Paging paging) {
        var page = products.list(ProductFilter.forOperator(sales, sale, Inputs.flag("alone", alone), search), paging);
        return new Page<>(views.forOperator(page.items()), page.next());
    }

    @GetMapping("/{sku}")
    ResponseEntity<ProductViews.ForOperator> get(@PathVariable String sku) {
        return answer(HttpStatus.OK, products.get(Inputs.id("sku", sku)));
    }

    @PutMapping("/{sku}")
    ResponseEntity<ProductViews.ForOperator> create(
            @PathVariable String sku, @RequestBody NewProduct form, Actor actor) {
        var details = new ProductDetails(
                form.name(), form.price(), form.imageUrl(), form.sale(), form.listing(), form.options());
        int total = (int) Inputs.within("total", form.total(), 0, Inputs.MAX_STOCK);
        boolean created = editor.create(Inputs.id("sku", sku), details, total, actor);
        Product product = products.get(sku);
        if (!created && !(ProductDetails.of(product).equals(details) && product.total() == total)) {
            throw Edits.alreadyExists("Product " + product.sku());
        }
        return answer(created ? HttpStatus.CREATED : HttpStatus.OK, product);
    }

    @PatchMapping("/{sku}")
    ResponseEntity<ProductViews.ForOperator> change(
            @PathVariable String sku,
            @RequestBody ObjectNode patch,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            Actor actor) {
        return answer(HttpStatus.OK, editor.change(Inputs.id("sku", sku), patch, ifMatch, actor));
    }

    @PostMapping("/{sku}/adjustments")
    ResponseEntity<ProductViews.ForOperator> adjust(
            @PathVariable String sku,
            IdempotencyKey key,
            @RequestBody ProductEditor.Adjustment adjustment,
            Actor actor) {
        return answer(HttpStatus.OK, editor.adjust(Inputs.id("sku", sku), key, adjustment, actor));
    }

    @GetMapping("/{sku}/movements")
    Page<Movements.Entry> movements(
            @PathVariable String sku, @RequestParam(defaultValue = "false") boolean newestFirst, Paging paging) {
        return movements.of(products.get(Inputs.id("sku", sku)).key(), newestFirst, paging);
    }

    private ResponseEntity<ProductViews.ForOperator> answer(HttpStatus status, Product product) {
        return Edits.answer(
                status,
                product.editVersion(),
                views.forOperator(List.of(product)).get(0));
    }
}
