package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Listing;
import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.support.Inputs;
import dev.stockade.support.sql.ChangeLog;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A listing as it is to be, beside the one that there is, which is null when the file creates it. */
record ListingDifference(
        int row, String id, ListingForm wanted, @Nullable Listing present) {
    /** For the preview and the log, in which thousands of whole descriptions would serve nobody. */
    private static final int MAX_SHOWN = 200;

    boolean isNone() {
        return present != null && present.form().equals(wanted);
    }

    Difference.Change change() {
        var fields = new ArrayList<Difference.Field>();
        compare(fields, "name", ListingForm::name);
        compare(fields, "description", ListingForm::description);
        compare(fields, "options", ListingDifference::optionsOf);
        compare(
                fields,
                "pictures",
                form -> form.pictures().isEmpty()
                        ? null
                        : "(" + form.pictures().size() + ") " + String.join(" ", form.pictures()));
        return new Difference.Change(
                row, null, id, present == null ? Difference.Action.CREATE : Difference.Action.UPDATE, fields);
    }

    static ChangeLog.Change logged(Difference.Change change) {
        var set = new LinkedHashMap<String, Object>();
        var before = new LinkedHashMap<String, @Nullable Object>();
        change.fields().forEach(field -> {
            set.put(field.column(), field.to());
            before.put(field.column(), field.from());
        });
        String id = requireNonNull(change.listing());
        return change.action() == Difference.Action.CREATE
                ? new ChangeLog.Change("listing.created", id, set, null)
                : new ChangeLog.Change("listing.changed", id, set, before);
    }

    long fingerprint() {
        return Difference.fingerprint("listing " + Inputs.keyOf(id), present == null ? null : present.form(), wanted);
    }

    private void compare(List<Difference.Field> fields, String name, Function<ListingForm, @Nullable String> field) {
        String from = present == null ? null : field.apply(present.form());
        String to = field.apply(wanted);
        if (to != null && !to.equals(from)) {
            fields.add(new Difference.Field(
                    name, from == null ? null : Inputs.shortened(from, MAX_SHOWN), Inputs.shortened(to, MAX_SHOWN)));
        }
    }

    private static @Nullable String optionsOf(ListingForm form) {
        return form.options().isEmpty()
                ? null
                : form.options().stream()
                        .map(option -> option.name() + ": " + String.join(", ", option.values()))
                        .collect(Collectors.joining("; "));
    }
}
