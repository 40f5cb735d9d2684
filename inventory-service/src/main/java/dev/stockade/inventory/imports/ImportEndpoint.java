package dev.stockade.inventory.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.catalog.ShopCurrency;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.csv.Mistakes;
import dev.stockade.support.csv.Records;
import dev.stockade.support.servlet.Actor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Currency;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ImportEndpoint {

    static final Refusal ANOTHER_IMPORT =
            ErrorCode.BUSY.because("Another import is running. Send this one again when it has finished.");

    /** The largest file and its rows take up to half of the heap. */
    private final Semaphore oneAtATime = new Semaphore(1);

    private final Planner planner;
    private final PlanWriter writer;
    private final Sales sales;
    private final Currency currency;

    ImportEndpoint(Planner planner, PlanWriter writer, Sales sales, ShopCurrency currency) {
        this.planner = planner;
        this.writer = writer;
        this.sales = sales;
        this.currency = Currency.getInstance(currency.code());
    }

    @PostMapping(path = "/api/admin/product-imports", consumes = "text/csv")
    Plan.Tally run(
            @RequestHeader(HttpHeaders.CONTENT_TYPE) String type,
            @RequestParam(required = false) @Nullable String dryRun,
            @RequestParam(required = false) @Nullable String setTotals,
            @RequestParam(required = false) @Nullable String plan,
            @RequestParam(required = false) @Nullable String sale,
            InputStream body,
            Actor actor)
            throws IOException {
        boolean previewOnly = Inputs.flag("dryRun", dryRun);
        boolean maySetTotals = Inputs.flag("setTotals", setTotals);
        Charset charset = requireNonNullElse(MediaType.parseMediaType(type).getCharset(), UTF_8);
        String saleOfNewRows =
                sale == null ? null : sales.get(Inputs.id("sale", sale)).id();
        if (!oneAtATime.tryAcquire()) {
            throw ANOTHER_IMPORT.raise();
        }
        try {
            var mistakes = new Mistakes();
            var notes = new Notes();
            Contents contents = Sheet.read(Records.bytesOf(body), charset, currency, mistakes, notes);
            boolean wellFormed = mistakes.count() == 0;
            Plan changes = planner.plan(contents, saleOfNewRows, maySetTotals, mistakes);
            if (plan != null && wellFormed) {
                // Before the mistakes, since the preview had none: a change in the shop has caused them.
                changes.requireSameAs(plan);
            }
            mistakes.requireNone();
            if (!previewOnly) {
                writer.write(changes, plan != null, actor);
            }
            return changes.tally(previewOnly, notes.byRow());
        } finally {
            oneAtATime.release();
        }
    }
}
