package dev.stockade.inventory.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stockade.support.csv.Mistakes;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {

    private static final String HEADER = "sku,name,price,total\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,name,price,total\n007,Café 跑鞋,19.90,1200",
                "\uFEFF\"sku\",\"name\",\"price\",\"total\"\r\n\"007\",\"Café 跑鞋\",\"19.9\",\"1,200\"\r\n",
                "sku,name,price,total\r007, \"Café 跑鞋\" ,\"19,90\",1200.0\r",
                "sku,name,price,total,sale,Remarks\n007,Café 跑鞋,19.90,1200,,Ask the supplier",
                "sep=;\nsku;name;price;total;\n'007;Café 跑鞋;19,90;1.200;\n",
                "sku\tname\tprice\ttotal\tsale\timage_url\n=\"007\"\tCafé 跑鞋\t$19.90\t1 200\t\t\n",
                "SKU\nSpring, summer; autumn\n\n; Name ;SKU;TOTAL;Price\n;;;;\n;Café 跑鞋;\u00A0007 ;1200;19.90\n\n"
            })
    void aFileAsSavedReadsLikeACleanOne(String file) throws IOException {
        assertThat(read(file.getBytes(UTF_8), UTF_8))
                .singleElement()
                .usingRecursiveComparison()
                .ignoringFields("number")
                .isEqualTo(new Row(0, "007", "Café 跑鞋", 1990, 1200, null, null, null, null, Row.Source.OWN));
    }

    @ParameterizedTest
    @CsvSource({"windows-1252,Café €", "GB18030,跑鞋", "UTF-16,跑鞋", "UTF-16LE,跑鞋"})
    void theNamedCharsetIsUsed(Charset charset, String name) throws IOException {
        assertThat(read(("sku,name\na," + name).getBytes(charset), charset))
                .map(Row::name)
                .containsExactly(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A,Again,1,1           | sku   | in row 3 too
            1.2E+11,Cap,1,1       | sku   | spreadsheet has rounded
            a b,Cap,1,1           | sku   | must be 1 to 64
            ,Cap,1,1              | sku   | is required
            b,Cap,cheap,1         | price | "cheap" is not a price
            b,Cap,1,"1,000"       | total | could mean
            b,Cap,19,90,5         | E     | no heading
            b,Cap,19,90,          | price | one number or two
            b,"Cap,1,1            |       | must end with one
            b,"Big" cap,1,1       |       | must be doubled
            """)
    void aMistakeNamesItsRowColumnAndCause(String row, String column, String cause) {
        assertThat(mistakesIn(HEADER + "\na,Cap,1,1\n" + row)).singleElement().satisfies(mistake -> {
            assertThat(mistake.row()).isEqualTo(4);
            assertThat(mistake.column()).isEqualTo(column);
            assertThat(mistake.detail()).contains(cause);
        });
    }

    @Test
    void aLineBreakInACellStartsNoRow() {
        assertThat(mistakesIn(HEADER + "a,\"Two\nlines\",1,1\nb,Cap,x,1"))
                .extracting("row", "column")
                .containsExactly(tuple(2, "name"), tuple(3, "price"));
    }

    @Test
    void undecodableBytesAreRefusedWhereTheyStand() {
        var mistakes = mistakesIn((HEADER + "a,Cap,1,1\nb,Café,1,1").getBytes(Charset.forName("windows-1252")));

        assertThat(mistakes).extracting("row", "column").containsExactly(tuple(3, "name"));
        assertThat(mistakes.get(0).detail()).contains("not UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''              | column named sku
            a,Cap,1,1       | column named sku
            sku,prize       | "prize" is not one of the columns
            sku,name,price,total,sale,Photo | "Photo" is not one of the columns
            sku,Price in EUR | "Price in EUR" is not one of the columns
            sku,Total stock,Units in stock | two columns named total
            sku,price,Price | two columns named price
            """)
    void aBadHeaderIsRefused(String file, String cause) {
        assertThat(mistakesIn(file))
                .singleElement()
                .extracting(Mistakes.Mistake::detail)
                .asString()
                .contains(cause);
    }

    @Test
    void mistakesRowsAndTheLengthOfARowAreBounded() {
        assertThat(mistakesIn(HEADER + "a b\n".repeat(500)))
                .hasSize(Mistakes.MAX_KEPT)
                .last()
                .extracting("row")
                .isEqualTo(101);
        assertThat(mistakesIn(HEADER + ",".repeat(1_000_000)).get(0).detail()).contains("characters long");
        assertThatThrownBy(() -> read((HEADER + "a\n".repeat(Contents.MAX_PRODUCTS + 1)).getBytes(UTF_8), UTF_8))
                .hasMessageStartingWith("TOO_LARGE");
    }

    private static List<Row> read(byte[] file, Charset charset) throws IOException {
        var mistakes = new Mistakes();
        var rows = Sheet.read(file, charset, Currency.getInstance("USD"), mistakes, new Notes())
                .rows();
        mistakes.requireNone();
        return rows;
    }

    private static List<Mistakes.Mistake> mistakesIn(String file) {
        return mistakesIn(file.getBytes(UTF_8));
    }

    private static List<Mistakes.Mistake> mistakesIn(byte[] file) {
        return assertThrows(Mistakes.InvalidImportException.class, () -> read(file, UTF_8))
                .first();
    }
}
