package dev.stockade.inventory.imports;

import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.support.Inputs;
import dev.stockade.support.csv.Records;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Shopify's product export. The rows of one handle are its variants and pictures, and one of them has its title. */
final class ShopifyReader implements FormatReader {
    private record Picture(int position, String url) {}

    private static final class Listed {
        final String handle;
        final ListingDraft draft;
        final List<Picture> pictures = new ArrayList<>(1);
        boolean hidden;
        boolean giftCard;

        Listed(String handle, int number) {
            this.handle = handle;
            this.draft = new ListingDraft(number);
        }
    }

    /** What Shopify calls the value of a product that has no options. Its option is "Title". */
    private static final String NO_VALUE = "Default Title";

    private final OtherShop shop;
    private final Notes notes;
    private final Map<String, Listed> byHandle = new LinkedHashMap<>();
    private final int price;
    private final int status;
    private final int published;
    private final int giftCard;
    private final int picturePosition;
    private final int tracker;
    private final int policy;

    ShopifyReader(Header header, OtherShop shop, Notes notes) {
        this.shop = shop;
        this.notes = notes;
        this.price = header.positionOf(Column.PRICE);
        this.status = header.positionOf("Status");
        this.published = header.positionOf("Published", "Published on online store");
        this.giftCard = header.positionOf("Gift Card");
        this.picturePosition = header.positionOf("Image Position");
        this.tracker = header.positionOf("Variant Inventory Tracker", "Inventory tracker");
        this.policy = header.positionOf("Variant Inventory Policy", "Continue selling when out of stock");
    }

    @Override
    public void read(Sheet.Line line) {
        int number = line.number();
        // With no handle, Shopify makes one of the title.
        Column key = line.cell(Column.LISTING).isEmpty() ? Column.NAME : Column.LISTING;
        if (line.cell(key).isEmpty()) {
            shop.mistakes()
                    .add(
                            number,
                            Column.LISTING,
                            "The row has neither a handle nor a title, so it belongs to no product.");
        }
        String handle = line.value(key, Records::bare);
        if (handle == null) {
            return;
        }
        Listed listed = byHandle.computeIfAbsent(Inputs.keyOf(handle), any -> new Listed(handle, number));
        Contents.requireRoom(0, byHandle.size());
        readProduct(line, listed);
        String url = line.value(Column.LISTING_PICTURES, cell -> shop.picture(number, cell));
        String position = line.cell(picturePosition);
        if (url != null) {
            listed.pictures.add(
                    new Picture(position.matches("\\d{1,6}") ? Integer.parseInt(position) : Integer.MAX_VALUE, url));
        }
        if (Stream.of(Column.OPTION1_VALUE, Column.SKU, Column.PRICE, Column.TOTAL)
                .anyMatch(column -> !line.cell(column).isEmpty())) {
            readVariant(line, listed);
        }
    }

    @Override
    public Contents contents() {
        for (var each = byHandle.values().iterator(); each.hasNext(); each.remove()) {
            Listed listed = each.next();
            ListingDraft draft = listed.draft;
            if (listed.giftCard) {
                notes.add(draft.number, Notes.Code.KIND_SKIPPED, "gift card");
                continue;
            }
            draft.pictures = shop.pictures(
                    draft.number,
                    listed.pictures.stream()
                            .sorted(Comparator.comparingInt(Picture::position))
                            .map(Picture::url));
            shop.add(listed.handle, draft, listed.hidden);
        }
        return shop.contents();
    }

    private void readProduct(Sheet.Line line, Listed listed) {
        ListingDraft draft = listed.draft;
        draft.name = ListingDraft.agreed(
                draft.name,
                shop.text(line, Column.NAME, Inputs.MAX_NAME_LENGTH),
                line.number(),
                Column.NAME,
                shop.mistakes());
        if (draft.description == null) {
            draft.description = line.value(Column.LISTING_DESCRIPTION, html -> shop.description(line.number(), html));
        }
        String state = line.cell(status);
        listed.hidden |= Objects.equals(line.value(published, OtherShop::flag), false);
        listed.hidden |= !state.isEmpty() && !state.equalsIgnoreCase("active");
        listed.giftCard |= Objects.equals(line.value(giftCard, OtherShop::flag), true);
    }

    private void readVariant(Sheet.Line line, Listed listed) {
        @Nullable String[] values = new String[ListingForm.MAX_OPTIONS];
        for (int i = 0; i < values.length; i++) {
            Column.Option columns = Column.OPTIONS.get(i);
            String name = shop.text(line, columns.name(), ListingForm.MAX_OPTION_NAME);
            if (!line.cell(columns.value()).equalsIgnoreCase(NO_VALUE)) {
                values[i] = shop.text(line, columns.value(), ListingForm.MAX_VALUE);
            }
            if (values[i] != null) {
                listed.draft.optionNames[i] = ListingDraft.agreed(
                        listed.draft.optionNames[i], name, line.number(), columns.name(), shop.mistakes());
            }
        }
        Row row = shop.product(
                line, price, line.value(Column.IMAGE_URL, cell -> shop.picture(line.number(), cell)), false);
        boolean untracked = tracker >= 0 && line.cell(tracker).isEmpty();
        if (line.cell(policy).matches("(?i)continue|true") || untracked) {
            notes.add(line.number(), Notes.Code.UNLIMITED, row.sku().isEmpty() ? listed.handle : row.sku());
        }
        listed.draft.add(row, values);
    }
}
