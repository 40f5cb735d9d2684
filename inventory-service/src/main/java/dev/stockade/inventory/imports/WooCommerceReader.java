package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.support.Cells;
import dev.stockade.support.Inputs;
import dev.stockade.support.csv.Mistakes;
import dev.stockade.support.csv.Records;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Reads WooCommerce's product export. A variable product is a listing, and its variations, before or after it, are products. */
final class WooCommerceReader implements FormatReader {
    private record Attribute(int name, int values) {}

    /** {@code attributes} have the values of each, by its name, in the merchant's order. */
    private record Parent(
            String handle,
            ListingDraft draft,
            boolean hidden,
            Map<String, List<String>> attributes,
            List<Variation> variations) {}

    /** An attribute with no values is one that the buyer was free to choose. */
    private record Variation(String parent, Row row, Map<String, List<String>> attributes) {}

    private static final Pattern LIST_SEPARATOR = Pattern.compile("(?<!\\\\),");

    private final OtherShop shop;
    private final Notes notes;
    private final List<Parent> parents = new ArrayList<>();
    private final Map<String, Parent> parentByReference = new HashMap<>();
    private final List<Variation> variations = new ArrayList<>();
    private final List<Attribute> attributes = new ArrayList<>();
    private final int id;
    private final int type;
    private final int published;
    private final int visibility;
    private final int summary;
    private final int regularPrice;
    private final int salePrice;
    private final int saleStarts;
    private final int saleEnds;
    private final int backorders;
    private int listings;

    WooCommerceReader(Header header, OtherShop shop, Notes notes) {
        this.shop = shop;
        this.notes = notes;
        this.id = header.positionOf("ID");
        this.type = header.positionOf("Type");
        this.published = header.positionOf("Published");
        this.visibility = header.positionOf("Visibility in catalog", "Visibility in catalogue");
        this.summary = header.positionOf("Short description");
        this.regularPrice = header.positionOf(Column.PRICE);
        this.salePrice = header.positionOf("Sale price");
        this.saleStarts = header.positionOf("Date sale price starts");
        this.saleEnds = header.positionOf("Date sale price ends");
        this.backorders = header.positionOf("Backorders allowed?");
        for (int n = 1; header.positionOf("Attribute " + n + " name") >= 0; n++) {
            attributes.add(new Attribute(
                    header.positionOf("Attribute " + n + " name"), header.positionOf("Attribute " + n + " value(s)")));
        }
    }

    @Override
    public void read(Sheet.Line line) {
        var kinds = itemsOf(line.cell(type).toLowerCase(Locale.ROOT));
        if (kinds.contains("variable")) {
            readParent(line);
        } else if (!kinds.contains("variation") && !kinds.contains("simple") && !kinds.isEmpty()) {
            notes.add(line.number(), Notes.Code.KIND_SKIPPED, Mistakes.quote(line.cell(type)));
        } else if (line.cell(regularPrice).isEmpty() && line.cell(salePrice).isEmpty()) {
            notes.add(line.number(), Notes.Code.NO_PRICE_SKIPPED, nameOf(line));
        } else {
            if (kinds.contains("downloadable")) {
                notes.add(line.number(), Notes.Code.DOWNLOAD, nameOf(line));
            }
            if (kinds.contains("variation")) {
                readVariation(line);
            } else {
                readSimple(line);
            }
        }
    }

    @Override
    public Contents contents() {
        for (Variation variation : variations) {
            Parent parent = parentByReference.get(Inputs.keyOf(variation.parent()));
            if (parent == null) {
                notes.add(variation.row().number(), Notes.Code.NO_PARENT_SKIPPED, Mistakes.quote(variation.parent()));
            } else {
                parent.variations().add(variation);
            }
        }
        parents.forEach(this::add);
        return shop.contents();
    }

    private void readSimple(Sheet.Line line) {
        ListingDraft draft = draftOf(line);
        if (!attributesOf(line).isEmpty()) {
            notes.add(line.number(), Notes.Code.DETAILS_SKIPPED, nameOf(line));
        }
        draft.add(productOf(line, null), new String[ListingForm.MAX_OPTIONS]);
        shop.add(handleOf(line), draft, false);
    }

    private void readParent(Sheet.Line line) {
        var parent = new Parent(handleOf(line), draftOf(line), isHidden(line), attributesOf(line), new ArrayList<>());
        parents.add(parent);
        parentByReference.put(Inputs.keyOf(parent.handle()), parent);
        parentByReference.put("id:" + line.cell(id), parent);
    }

    private void readVariation(Sheet.Line line) {
        if (!line.cell(Column.LISTING_DESCRIPTION).isEmpty()) {
            notes.add(line.number(), Notes.Code.DETAILS_SKIPPED, nameOf(line));
        }
        Row row = productOf(line, picturesOf(line).findFirst().orElse(null));
        variations.add(new Variation(
                requireNonNullElse(line.value(Column.LISTING, Records::bare), ""), row, attributesOf(line)));
    }

    private void add(Parent parent) {
        ListingDraft draft = parent.draft();
        var names = new LinkedHashSet<>(parent.attributes().keySet());
        parent.variations()
                .forEach(variation -> names.addAll(variation.attributes().keySet()));
        var options = new ArrayList<String>();
        for (String name : names) {
            if (parent.variations().stream().anyMatch(variation -> valueOf(variation, name) != null)) {
                options.add(name);
            } else if (parent.variations().stream()
                    .anyMatch(variation -> variation.attributes().containsKey(name))) {
                notes.add(draft.number, Notes.Code.OPTION_DROPPED, name);
            } else if (!parent.variations().isEmpty()) {
                notes.add(draft.number, Notes.Code.DETAILS_SKIPPED, parent.handle());
            }
        }
        if (options.size() > ListingForm.MAX_OPTIONS) {
            notes.add(draft.number, Notes.Code.OPTIONS_SKIPPED, parent.handle());
            return;
        }
        for (int i = 0; i < options.size(); i++) {
            draft.optionNames[i] = options.get(i);
            draft.listValues(i, parent.attributes().getOrDefault(options.get(i), List.of()));
        }
        for (Variation variation : parent.variations()) {
            var open = options.stream()
                    .filter(name -> valueOf(variation, name) == null)
                    .findFirst();
            if (open.isPresent()) {
                notes.add(variation.row().number(), Notes.Code.ANY_VALUE_SKIPPED, open.get());
            } else {
                var values =
                        options.stream().map(name -> valueOf(variation, name)).toArray(String[]::new);
                draft.add(variation.row(), Arrays.copyOf(values, ListingForm.MAX_OPTIONS));
            }
        }
        shop.add(parent.handle(), draft, parent.hidden());
    }

    private ListingDraft draftOf(Sheet.Line line) {
        Contents.requireRoom(0, ++listings);
        int number = line.number();
        var draft = new ListingDraft(number);
        draft.name = line.value(
                Column.NAME, cell -> shop.text(number, Parser.unescapeEntities(cell, true), Inputs.MAX_NAME_LENGTH));
        String html = Stream.of(
                        line.value(summary, WooCommerceReader::htmlOf),
                        line.value(Column.LISTING_DESCRIPTION, WooCommerceReader::htmlOf))
                .filter(Objects::nonNull)
                .collect(Collectors.joining());
        draft.description = shop.description(number, html);
        draft.pictures = shop.pictures(number, picturesOf(line));
        return draft;
    }

    private Row productOf(Sheet.Line line, @Nullable String picture) {
        boolean reduced = !line.cell(salePrice).isEmpty();
        boolean scheduled = !(line.cell(saleStarts) + line.cell(saleEnds)).isEmpty()
                && !line.cell(regularPrice).isEmpty();
        if (reduced) {
            notes.add(line.number(), scheduled ? Notes.Code.SALE_PRICE_SCHEDULED : Notes.Code.SALE_PRICE, nameOf(line));
        }
        if (line.cell(backorders).matches("(?i)1|notify")) {
            notes.add(line.number(), Notes.Code.UNLIMITED, nameOf(line));
        }
        return shop.product(line, reduced && !scheduled ? salePrice : regularPrice, picture, isHidden(line));
    }

    private boolean isHidden(Sheet.Line line) {
        return Objects.equals(line.value(published, WooCommerceReader::isPublished), false)
                || line.cell(visibility).equalsIgnoreCase("hidden");
    }

    /** Beside 0, which is private, there is -1 for a draft and 2 for a product that awaits review. */
    private static boolean isPublished(String cell) {
        String status = Cells.unmarked(cell).replaceFirst("[.,]0+$", "");
        return !status.matches("-1|2") && OtherShop.flag(status);
    }

    private String handleOf(Sheet.Line line) {
        String sku = line.value(Column.SKU, Records::bare);
        return sku != null ? sku : (line.cell(id).isEmpty() ? line.cell(Column.NAME) : "wc-" + line.cell(id));
    }

    private Map<String, List<String>> attributesOf(Sheet.Line line) {
        var all = new LinkedHashMap<String, List<String>>();
        for (Attribute columns : attributes) {
            String name =
                    line.value(columns.name(), cell -> shop.text(line.number(), cell, ListingForm.MAX_OPTION_NAME));
            List<String> values = line.value(
                    columns.values(),
                    cell -> itemsOf(Cells.unmarked(cell)).stream()
                            .map(value -> shop.text(line.number(), value, ListingForm.MAX_VALUE))
                            .filter(Objects::nonNull)
                            .toList());
            if (name != null) {
                all.put(name, requireNonNullElse(values, List.of()));
            }
        }
        return all;
    }

    private Stream<String> picturesOf(Sheet.Line line) {
        return requireNonNullElse(line.value(Column.LISTING_PICTURES, WooCommerceReader::itemsOf), List.<String>of())
                .stream()
                .map(address -> shop.picture(line.number(), address))
                .filter(Objects::nonNull);
    }

    private static String nameOf(Sheet.Line line) {
        return line.cell(Column.SKU).isEmpty() ? Mistakes.quote(line.cell(Column.NAME)) : line.cell(Column.SKU);
    }

    private static @Nullable String valueOf(Variation variation, String option) {
        var values = variation.attributes().getOrDefault(option, List.of());
        return values.size() == 1 ? values.get(0) : null;
    }

    /** A comma inside an item is written "\,". */
    private static List<String> itemsOf(String cell) {
        return LIST_SEPARATOR
                .splitAsStream(cell)
                .map(item -> item.replace("\\,", ",").strip())
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** A line break is written as a backslash and n. WordPress shows one as a break, and two as a new paragraph. */
    private static String htmlOf(String cell) {
        String text =
                Cells.unmarked(cell).replaceAll("\r?(?<!\\\\)\\\\n|\r\n?", "\n").replace("\\\\n", "\\n");
        return "<div>" + text.replaceAll("\n\\s*\n", "<p>").replace("\n", "<br>") + "</div>";
    }
}
