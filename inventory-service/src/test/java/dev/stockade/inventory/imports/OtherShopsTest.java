package dev.stockade.inventory.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.support.csv.Mistakes;
import java.io.IOException;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OtherShopsTest {
    private static final String OLDER =
            "Handle,Title,Body (HTML),Published,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price,Image Src,Image Position,Gift Card,Status,Vendor\n";
    private static final String NEWER =
            "URL handle,Title,Description,Published on online store,Option1 name,Option1 value,SKU,Inventory quantity,Price,Product image URL,Image position,Gift card,Status,Vendor\n";
    private static final String WOO =
            "ID,Type,SKU,Name,Published,Short description,Description,Stock,Sale price,Date sale price ends,Regular price,Images,Parent,"
                    + "Attribute 1 name,Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)\n";

    private final Notes notes = new Notes();

    @ParameterizedTest
    @ValueSource(strings = {OLDER, NEWER})
    void aShopifyProductIsAListingWhereverItsRowsStand(String header) throws IOException {
        Contents file = read(header + """
                clog,,,,,10,'007,3,95.00,https://example.com/b.jpg,2,,,
                cap,Cap,,true,Title,Default Title,CAP,5,19.99,,,false,active,Acme
                clog,Clog,"<p>Beech &amp; <b>oak</b></p>",true,Size,9.5,,-2,90.00,https://example.com/a.jpg,1,false,active,
                clog,,,,,,,,,http://example.com/c.jpg,3,,,
                """);

        assertThat(file.rows())
                .extracting(Row::sku, Row::name, Row::price, Row::total, Row::listing, Row::options)
                .containsExactly(
                        tuple("007", "Clog", 9500, 3, "clog", Map.of("Size", "10")),
                        tuple("CAP", "Cap", 1999, 5, "cap", Map.of()),
                        tuple("clog_9.5", "Clog", 9000, null, "clog", Map.of("Size", "9.5")));
        assertThat(file.listings().get(0).over(null))
                .isEqualTo(new ListingForm(
                        "Clog",
                        "Beech \\& **oak**",
                        List.of("https://example.com/a.jpg", "https://example.com/b.jpg"),
                        List.of(new ListingForm.Option("Size", List.of("10", "9.5")))));
        assertThat(noted())
                .containsExactly(
                        "1 CURRENCY USD",
                        "1 COLUMNS_SKIPPED Vendor",
                        "4 SKU_DERIVED clog_9.5",
                        "4 NEGATIVE_STOCK clog_9.5",
                        "5 PICTURE_SKIPPED http://example.com/c.jpg");
    }

    @Test
    void whatShopifyAllowsAndThisShopDoesNotIsFittedAndNoted() throws IOException {
        Contents file = read(OLDER + """
                %s,%s,,true,Title,Default Title,SAME,1,5,,,,active,
                tee,Tee,,true,Size,M / L,same,1,5,,,,draft,
                tee,,,,,XL,TEE XL,,0,,,,,
                card,Card,,true,Title,10,,,10,,,true,active,
                """.formatted("h".repeat(90), "T".repeat(210)));

        assertThat(file.rows()).map(Row::sku).containsExactly("SAME", "same-7386c3e21b1d", "TEE-XL-5bca3b3cb295");
        assertThat(file.rows().get(0).name()).hasSize(200);
        assertThat(file.listings().get(0).id()).hasSize(64);
        assertThat(file.rows())
                .map(row -> row.changing(null, "drop"))
                .extracting(Row::sale, Row::total)
                .containsExactly(tuple("drop", 1), tuple(null, 1), tuple(null, 0));
        assertThat(noted())
                .map(note -> note.replaceAll("^(\\d \\w+).*", "$1"))
                .containsExactly(
                        "1 CURRENCY",
                        "2 ID_REPLACED",
                        "2 SHORTENED",
                        "3 SKU_REPEATED",
                        "3 HIDDEN",
                        "4 SKU_REPLACED",
                        "4 NO_STOCK",
                        "4 HIDDEN",
                        "4 FREE",
                        "5 KIND_SKIPPED");
    }

    @Test
    void aWooCommerceParentGathersItsVariations() throws IOException {
        Contents file = read(WOO + """
                8,variation,,Tee - L,1,,,parent,,,20,https://example.com/l.jpg,id:7,Size,"L\\, tall",Fit,
                7,variable,,Tee &amp; more,1,Soft,One\\nTwo\\n\\nThree,,,,,"https://example.com/a.jpg, https://example.com/b.jpg",,Size,"S, L\\, tall",Fit,"Slim, Wide"
                9,variation,tee-s,Tee - S,1,,,4,"15,50",,"20,00",,id:7,Size,S,Fit,
                10,variation,tee-any,Tee,1,,,4,,,20,,id:7,Size,,Fit,
                11,"simple, virtual",pass,'+1 Guest Pass,-1,,,'-3,5,2030-01-01 0:00:00,8,,,,,,
                12,external,far,Far,1,,,,,,8,,,,,,
                13,variation,lost,Lost,1,,,,,,8,,nobody,,,,
                14,simple,ask,Ask,1,,,,,,,,,,,,
                """);

        assertThat(file.rows())
                .extracting(Row::name, Row::price, Row::total, Row::listing, Row::options, Row::imageUrl)
                .containsExactly(
                        tuple("Tee & more", 2000, null, "wc-7", Map.of("Size", "L, tall"), "https://example.com/l.jpg"),
                        tuple("Tee & more", 1550, 4, "wc-7", Map.of("Size", "S"), null),
                        tuple("+1 Guest Pass", 800, null, "pass", Map.of(), null));
        assertThat(file.listings().get(1).over(null))
                .isEqualTo(new ListingForm(
                        "Tee & more",
                        "Soft\n\nOne\nTwo\n\nThree",
                        List.of("https://example.com/a.jpg", "https://example.com/b.jpg"),
                        List.of(new ListingForm.Option("Size", List.of("S", "L, tall")))));
        assertThat(noted())
                .contains(
                        "3 OPTION_DROPPED Fit",
                        "4 SALE_PRICE tee-s",
                        "5 ANY_VALUE_SKIPPED Size",
                        "6 SALE_PRICE_SCHEDULED pass",
                        "6 HIDDEN pass",
                        "6 NEGATIVE_STOCK pass",
                        "7 KIND_SKIPPED \"external\"",
                        "8 NO_PARENT_SKIPPED \"nobody\"",
                        "9 NO_PRICE_SKIPPED ask");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Handle,Title,Variant SKU", "listing,name,sku"})
    void anAccentIsTheSameHoweverItIsStored(String headings) throws IOException {
        Contents file =
                read(headings + ",Option1 Name,Option1 Value\ncap,Cap,a,Café,Rosé\ncap,Cap,b,Cafe\u0301,Rose\u0301");

        assertThat(file.rows()).map(Row::options).containsOnly(Map.of("Café", "Rosé"));
    }

    @Test
    void notesOfOneKindAreBoundedAndCounted() throws IOException {
        read(OLDER
                + IntStream.range(0, 80)
                        .mapToObj(i -> "h" + i + ",Cap,,,,,,1,5,,,,,\n")
                        .collect(Collectors.joining()));

        assertThat(notes.byRow())
                .hasSize(51)
                .last()
                .extracting(Notes.Note::more)
                .isEqualTo(30);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ID,Typ,Artikelnummer,Name¶7,simple,a,Hut                  | headings are translated
            ID,Tipo,SKU,Nombre¶7,variable,a,Gorra                     | headings are translated
            Handle,Title,Variant SKU¶a,Cap,1.2E+11                    | spreadsheet has rounded
            Handle,Title,Variant Price¶a,Cap,1¶a,Hat,2                | says otherwise
            Handle,Title,Variant Price,Published¶a,Cap,1,FALSCH       | neither true nor false
            Handle,Title,Variant Price,Option1 Value¶a,Cap,1,S        | names the option
            Type,Name,Regular price,Published¶simple,Cap,1,n/a | neither true nor false
            Handle,Title,Variant Price¶,,1                            | belongs to no product
            Handle,Title,Variant Price,Variant Inventory Qty¶a,Cap,1,"1,000" | could mean
            """)
    void whatCannotBeReadIsRefusedWithItsCause(String file, String cause) {
        var refusal = assertThrows(Mistakes.InvalidImportException.class, () -> read(file.replace('¶', '\n')));

        assertThat(refusal.first().get(0).detail()).contains(cause);
    }

    @Test
    void aFileWithAllOfTheShopsOwnColumnsKeepsItsOthersToItself() throws IOException {
        Contents file = read("sku,name,price,total,sale,Handle,Title,Option1 Name\na,Cap,1,1,,h,T,Size");

        assertThat(file.listings()).isEmpty();
        assertThat(noted()).containsExactly("1 COLUMNS_SKIPPED Handle, Title, Option1 Name");
    }

    private Contents read(String file) throws IOException {
        var mistakes = new Mistakes();
        Contents contents = Sheet.read(file.getBytes(UTF_8), UTF_8, Currency.getInstance("USD"), mistakes, notes);
        mistakes.requireNone();
        return contents;
    }

    private List<String> noted() {
        return notes.byRow().stream()
                .map(note -> note.row() + " " + note.code() + " " + note.subject())
                .toList();
    }
}
