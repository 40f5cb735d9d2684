package dev.stockade.inventory.presale;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.membership.Members;
import dev.stockade.support.Cells;
import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import dev.stockade.support.csv.Sheet;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Downloads;
import dev.stockade.support.servlet.Edits;
import dev.stockade.support.servlet.IdempotencyKey;
import dev.stockade.support.sql.ChangeLog;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** A sale's codes, for staff. The change log has their counts, and never a code. */
@RestController
class CodeEndpoints {

    record NewCodes(@Nullable String code, @Nullable Integer count, Integer uses) {

        NewCodes {
            if ((code == null) == (count == null)) {
                throw Inputs.invalid("Send either code, for one that buyers share, or count, to generate that many.");
            }
            if (code != null) {
                code = Code.parse(code);
            } else {
                Inputs.within("count", count, 1, MAX_AT_ONCE);
            }
            Inputs.within("uses", uses, 1, Code.MAX_USES);
        }
    }

    record UsesForm(String code, Integer uses) {

        UsesForm {
            code = Code.parse(code);
            Inputs.within("uses", uses, 0, Code.MAX_USES);
        }
    }

    record Made(List<String> codes) {}

    private static final int MAX_AT_ONCE = 10_000;
    private static final int MAX_IN_A_SALE = 250_000;

    private final Codes codes;
    private final Sales sales;
    private final Members members;
    private final ChangeLog log;
    private final SecureRandom random = new SecureRandom();

    CodeEndpoints(Codes codes, Sales sales, Members members, ChangeLog log) {
        this.codes = codes;
        this.sales = sales;
        this.members = members;
        this.log = log;
    }

    @PostMapping("/api/admin/sales/{id}/codes")
    @ResponseStatus(HttpStatus.CREATED)
    @Transactional
    Made create(
            @PathVariable String id,
            @RequestBody NewCodes form,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key,
            Actor actor) {
        Sale sale = lock(id);
        String batch =
                key == null ? null : Digests.hex(IdempotencyKey.parse(key).value());
        List<Code> earlier = form.code() != null
                ? codes.find(sale.key(), form.code()).stream().toList()
                : batch == null ? List.of() : codes.ofBatch(sale.key(), batch);
        if (!earlier.isEmpty()) {
            return repeatOf(earlier, form);
        }
        List<String> wanted = form.code() != null
                ? List.of(form.code())
                : Stream.generate(() -> Code.generate(random))
                        .limit(requireNonNull(form.count()))
                        .toList();
        if (codes.totals(sale.key()).codes() + wanted.size() > MAX_IN_A_SALE) {
            throw Inputs.invalid("A sale has at most " + MAX_IN_A_SALE + " codes.");
        }
        var made = new Made(codes.add(sale.key(), wanted, form.uses(), form.code() == null ? batch : null));
        log.record(
                actor, "codes.created", sale.id(), Map.of("codes", made.codes().size(), "uses", form.uses()));
        return made;
    }

    @GetMapping("/api/admin/sales/{id}/codes")
    Page<Code> list(@PathVariable String id, @RequestParam(required = false) @Nullable String code, Paging paging) {
        String saleKey = sales.get(Inputs.id("id", id)).key();
        return code == null
                ? codes.list(saleKey, paging)
                : new Page<>(codes.find(saleKey, Code.parse(code)).stream().toList(), null);
    }

    @GetMapping("/exports/sales/{id}/codes")
    void export(@PathVariable String id, Paging unused, HttpServletResponse response) throws IOException {
        Downloads.send(
                "codes",
                paging -> list(id, null, paging),
                Paging.MAX_LIMIT,
                Sheet.<Code>of(
                        "code,uses,used,createdAt",
                        each -> List.of(Cells.text(each.code()), each.uses(), each.used(), each.createdAt())),
                response);
    }

    @GetMapping("/api/admin/sales/{id}/code-totals")
    Codes.Totals totals(@PathVariable String id) {
        return codes.totals(sales.get(Inputs.id("id", id)).key());
    }

    /** Buyers who have redeemed it stay members, so its uses go no lower than their number. */
    @PatchMapping("/api/admin/sales/{id}/codes")
    @Transactional
    Code changeUses(@PathVariable String id, @RequestBody UsesForm form, Actor actor) {
        Sale sale = lock(id);
        Code before = codes.find(sale.key(), form.code())
                .orElseThrow(() -> ErrorCode.NOT_FOUND.raise("The sale has no such code."));
        int uses = Math.max(form.uses(), before.used());
        if (uses != before.uses()) {
            codes.setUses(sale.key(), form.code(), uses);
            log.record(
                    actor,
                    new ChangeLog.Change(
                            "codes.changed", sale.id(), Map.of("uses", uses), Map.of("uses", before.uses())));
        }
        return codes.find(sale.key(), form.code()).orElseThrow();
    }

    @DeleteMapping("/api/admin/sales/{id}/codes")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Transactional
    void withdrawAll(@PathVariable String id, Actor actor) {
        Sale sale = lock(id);
        int withdrawn = codes.withdrawAll(sale.key());
        if (withdrawn > 0) {
            log.record(actor, "codes.withdrawn", sale.id(), Map.of("codes", withdrawn));
        }
    }

    private static Made repeatOf(List<Code> earlier, NewCodes form) {
        if (earlier.size() != requireNonNullElse(form.count(), 1)
                || earlier.stream().noneMatch(each -> each.uses() == form.uses())) {
            throw form.code() == null ? Refusal.KEY_REUSED.raise() : Edits.alreadyExists("That code");
        }
        return new Made(earlier.stream().map(Code::code).toList());
    }

    private Sale lock(String id) {
        String key = Inputs.keyOf(Inputs.id("id", id));
        members.lockEntry(List.of(key));
        sales.keepFromDeletion(key);
        return sales.get(id);
    }
}
