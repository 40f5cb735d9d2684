package dev.stockade.inventory.imports;

import dev.stockade.support.Inputs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an import assumed or skipped. Of each kind the first fifty are kept, and the last of those counts the rest. */
final class Notes {
    /** In {@code detail}, %s is the note's {@code subject}. */
    enum Code {
        CURRENCY("The file names no currency. Its prices are read as %s."),
        COLUMNS_SKIPPED("These columns are not imported: %s."),
        SKU_DERIVED("The row has no SKU, so it gets %s."),
        SKU_REPLACED("The row's SKU is too long, or has characters that a SKU cannot have here, so it gets %s."),
        SKU_REPEATED("An earlier row has the same SKU, so this one gets %s, with stock of its own."),
        ID_REPLACED("The listing's handle or SKU cannot be its id here, so it gets %s."),
        SHORTENED("A name, an option or the description is too long, and is cut short: %s"),
        EMBEDS_SKIPPED("A video, frame or picture in the description cannot be shown here, and is left out: %s"),
        PICTURE_SKIPPED("A picture needs an https:// address of at most 2,000 characters, so this one is skipped: %s"),
        PICTURES_CUT("A listing has at most %s pictures, so the rest are skipped."),
        NO_STOCK("The row has no stock figure of its own. If %s is new, it starts with no stock."),
        NEGATIVE_STOCK("The stock figure is below zero. If %s is new, it starts with no stock."),
        UNLIMITED("The other shop sells %s past its stock figure. Here it sells out."),
        HIDDEN("%s is a draft, archived or hidden in the other shop. If it is new, it is a draft here, in no sale."),
        FREE("%s has a price of 0, so buyers get it without paying."),
        SALE_PRICE("%s gets its sale price, not its regular price."),
        SALE_PRICE_SCHEDULED("%s gets its regular price, because its sale price is only for certain dates."),
        DOWNLOAD("%s is a download. It can be sold here, but no file is delivered."),
        OPTION_DROPPED("Every variation is for any %s, so that option is left out, and buyers cannot choose it."),
        DETAILS_SKIPPED("%s has attributes or a description of its own that no listing shows. They are not imported."),
        KIND_SKIPPED("The row is skipped. A product of this kind cannot be sold here: %s."),
        NO_PRICE_SKIPPED("The row is skipped, because %s has no price."),
        ANY_VALUE_SKIPPED("The row is skipped. It is for any %s, and a product here has one value of each option."),
        NO_PARENT_SKIPPED("The row is skipped, because the file has no variable product %s."),
        OPTIONS_SKIPPED("%s is skipped with its variations, because they have more than three options."),
        EMPTY_SKIPPED("%s is skipped, because the file has no variant of it that can be sold.");

        private final String detail;

        Code(String detail) {
            this.detail = detail;
        }
    }

    /** {@code more} counts the later rows that have a note of this kind and are not listed. */
    record Note(
            int row,
            Code code,
            String subject,
            String detail,
            @Nullable Integer more) {}

    private static final int MAX_OF_A_KIND = 50;
    private static final int MAX_SUBJECT = 2000;

    private final Map<Code, List<Note>> kept = new EnumMap<>(Code.class);
    private final Map<Code, Integer> leftOut = new EnumMap<>(Code.class);

    void add(int row, Code code, String subject) {
        var ofKind = kept.computeIfAbsent(code, kind -> new ArrayList<>());
        if (ofKind.size() < MAX_OF_A_KIND) {
            String shown = Inputs.shortened(subject, MAX_SUBJECT);
            ofKind.add(new Note(row, code, shown, code.detail.formatted(shown), null));
        } else {
            leftOut.merge(code, 1, Integer::sum);
        }
    }

    List<Note> byRow() {
        var all = new ArrayList<Note>();
        kept.forEach((code, ofKind) -> {
            all.addAll(ofKind);
            Integer more = leftOut.get(code);
            if (more != null) {
                Note last = all.remove(all.size() - 1);
                String detail = last.detail() + " There are " + more + " more notes like this one.";
                all.add(new Note(last.row(), code, last.subject(), detail, more));
            }
        });
        all.sort(Comparator.comparingInt(Note::row));
        return all;
    }
}
