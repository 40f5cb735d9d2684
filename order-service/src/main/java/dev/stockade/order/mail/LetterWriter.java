package dev.stockade.order.mail;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.ShopProfile;
import dev.stockade.contracts.SignIn;
import dev.stockade.order.account.SignInSecrets;
import dev.stockade.order.shop.Shop;
import dev.stockade.order.store.Charges;
import dev.stockade.order.store.Delivery;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Puts a letter into words, in the buyer's language if the shop has it. The sentences are in mail/words_*.properties. */
@Component
record LetterWriter(Shop shop, SignInSecrets secrets) {
    private record Words(ResourceBundle sentences, Locale locale) {
        String of(String key, Object... values) {
            return String.format(locale, sentences.getString(key), values);
        }

        String money(long amount, String code) {
            var currency = Currency.getInstance(code);
            var format = NumberFormat.getCurrencyInstance(locale);
            format.setCurrency(currency);
            format.setMinimumFractionDigits(currency.getDefaultFractionDigits());
            format.setMaximumFractionDigits(currency.getDefaultFractionDigits());
            return format.format(BigDecimal.valueOf(amount, currency.getDefaultFractionDigits()));
        }
    }

    Draft write(Mail mail, ShopProfile brand) {
        String language = mail.language() != null && brand.languages().contains(mail.language())
                ? mail.language()
                : brand.languages().get(0);
        Locale locale = Locale.forLanguageTag(language);
        var words = new Words(ResourceBundle.getBundle("mail.words", locale), locale);
        var blocks = new ArrayList<Draft.Block>();
        String subject;
        if (mail.letter() instanceof Letter.Code code) {
            subject = writeCode(code, mail.recipient(), brand, words, blocks);
        } else if (mail.letter() instanceof Letter.Turn turn) {
            subject = writeTurn(turn, words, blocks);
        } else {
            subject = writeAbout((Letter.AboutOrder) mail.letter(), words, blocks);
        }
        return new Draft(
                subject, blocks, brand, brand.logoUrl() == null ? null : shop.absolute(brand.logoUrl()), language);
    }

    /** The secret is in the link's fragment, which reaches no server's log. */
    private String writeCode(
            Letter.Code letter, String recipient, ShopProfile brand, Words words, List<Draft.Block> blocks) {
        UUID request = letter.requestId();
        boolean staff = letter.audience() == SignIn.Audience.STAFF;
        String code = secrets.codeOf(request, letter.audience());
        String link = (staff ? "/admin" : "/") + "#sign-in=" + request + "." + secrets.linkSecretOf(request);
        blocks.add(new Draft.Paragraph(words.of("CODE.lead")));
        blocks.add(new Draft.Large(code));
        blocks.add(new Draft.Paragraph(words.of("CODE.life")));
        blocks.add(new Draft.Button(words.of("CODE.button"), shop.absolute(link)));
        blocks.add(new Draft.Paragraph(words.of("CODE.notYou", recipient)));
        return words.of(staff ? "CODE.staffSubject" : "CODE.subject", code, brand.name());
    }

    private String writeTurn(Letter.Turn turn, Words words, List<Draft.Block> blocks) {
        long seconds = turn.secondsLeft();
        blocks.add(new Draft.Paragraph(words.of(
                "TURN.lead",
                turn.saleName(),
                seconds < 120 ? words.of("seconds", seconds) : words.of("minutes", seconds / 60))));
        blocks.add(new Draft.Button(words.of("TURN.button"), shop.absolute("/#/queue/" + turn.saleId())));
        return words.of("TURN.subject", turn.saleName());
    }

    private String writeAbout(Letter.AboutOrder order, Words words, List<Draft.Block> blocks) {
        Letter.Kind kind = order.kind();
        String number = order.orderId().toString().substring(0, 8);
        blocks.add(new Draft.Paragraph(words.of(
                kind + ".lead",
                number,
                words.money(order.refunded(), order.currency()),
                words.money(order.total(), order.currency()))));
        for (Hold.Line line : order.lines()) {
            String name = line.options() == null ? line.name() : line.name() + " (" + line.describeOptions() + ")";
            blocks.add(
                    kind == Letter.Kind.RECEIPT
                            ? new Draft.Row(
                                    line.quantity() + " × " + name,
                                    words.money((long) line.price() * line.quantity(), order.currency()),
                                    false)
                            : new Draft.Row(name, "× " + line.quantity(), false));
        }
        if (kind == Letter.Kind.RECEIPT) {
            writeSums(order, words, blocks);
        }
        if (order.delivery() != null && (kind == Letter.Kind.RECEIPT || kind == Letter.Kind.PARCEL)) {
            blocks.add(new Draft.Paragraph(words.of("address") + "\n" + addressOf(order.delivery(), words.locale())));
        }
        if (kind == Letter.Kind.PARCEL) {
            blocks.add(new Draft.Paragraph(words.of("PARCEL.reference", requireNonNull(order.parcel()))));
        }
        blocks.add(
                kind == Letter.Kind.PARCEL && order.trackingUrl() != null
                        ? new Draft.Button(words.of("PARCEL.button"), order.trackingUrl())
                        : new Draft.Button(words.of("order.button"), shop.pageOf(order.orderId())));
        return words.of(kind + ".subject", number);
    }

    private static void writeSums(Letter.AboutOrder order, Words words, List<Draft.Block> blocks) {
        Charges charges = order.charges();
        if (charges != null) {
            blocks.add(new Draft.Row(words.of("shipping"), words.money(charges.shipping(), order.currency()), false));
            if (charges.taxPercent() != null) {
                blocks.add(new Draft.Row(
                        words.of(charges.taxIncluded() ? "taxIncluded" : "tax", charges.taxPercent()),
                        words.money(charges.tax(), order.currency()),
                        false));
            }
        }
        blocks.add(new Draft.Row(words.of("total"), words.money(order.total(), order.currency()), true));
    }

    private static String addressOf(Delivery to, Locale locale) {
        String place = Stream.of(to.city(), to.region(), to.postalCode())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
        return Stream.of(
                        to.name(),
                        to.line1(),
                        to.line2(),
                        place,
                        Locale.forLanguageTag("und-" + to.country()).getDisplayCountry(locale))
                .filter(Objects::nonNull)
                .collect(Collectors.joining("\n"));
    }
}
