package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import occam.core.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files, encodings, gzip and the options. */
class TablesTest {
    private static final String FILE = "größe,y\né,1\n";
    private static final String READ = "größe|y / é|1";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16", "UTF-16LE", "UTF-16BE"})
    void anotherEncodingNeedsTheOption(String encoding) {
        byte[] bytes = FILE.getBytes(Charset.forName(encoding));

        assertThat(Read.refusal(bytes)).contains("data.csv, line 1", "--encoding");
        assertThat(Read.of(bytes, "encoding", encoding).text()).isEqualTo(READ);
    }

    @Test
    void takesExactlyTheTextThatDecodes() {
        SplittableRandom random = new SplittableRandom(4);
        for (int trial = 0; trial < 300; trial++) {
            String cell = "a".repeat(random.nextInt(9))
                    + List.of("é", "表", "𝄞").get(trial % 3).repeat(random.nextInt(1, 200));
            byte[] bytes = ("name\n" + cell).getBytes(StandardCharsets.UTF_8);
            assertThat(Read.of(bytes).column(0)).containsExactly(cell);

            bytes[random.nextInt(cell.lastIndexOf('a') + "name\n".length() + 1, bytes.length)] = 'z';
            assertThat(Read.refusal(bytes)).contains("line 2", "--encoding");
        }
    }

    @Test
    void otherFormatsAreNamed() {
        assertThat(Read.refusal("PAR1\u0015\u0004")).contains("Parquet");
        assertThat(Read.refusal("BZh91AY&SY")).contains("bzcat");
        assertThat(Read.of("PAR1,y\n1,2\n").text()).isEqualTo("PAR1|y / 1|2");
    }

    @Test
    void theWrongEncodingIsRefused() {
        assertThat(Read.refusal(FILE, "encoding", "ascii")).contains("not US-ASCII text", "--encoding");
        assertThatThrownBy(() -> ReadOptions.DEFAULTS.with("encoding", "ansi?")).hasMessageContaining("windows-1252");
    }

    @Test
    void gzipIsKnownByItsContentAndMayHaveSeveralMembers() throws IOException {
        Path file = folder.resolve("data.csv");
        Files.write(file, gzip(FILE, "f,2\n"));

        assertThat(Read.of(Tables.read(file)).text()).isEqualTo(READ + " / f|2");
    }

    @Test
    void gzipThatIsCutShortIsRefused() throws IOException {
        byte[] whole = gzip(FILE);

        for (int length = 2; length < whole.length; length++) {
            assertThat(Read.refusal(Arrays.copyOf(whole, length))).contains("cut short");
        }
    }

    @Test
    void gzipIsRefusedWhereverALaterMemberIsCutButMayBePadded() throws IOException {
        String rows = new Random(1).ints(9000).mapToObj(i -> "a," + i + "\n").collect(Collectors.joining());
        for (String first : new String[] {"x,y\na,1\n", "x,y\n" + rows}) {
            int boundary = gzip(first).length;
            byte[] whole = gzip(first, "f,2\n");
            for (int cut = boundary - 9; cut < whole.length; cut++) {
                if (cut != boundary) {
                    assertThat(Read.refusal(Arrays.copyOf(whole, cut))).contains("cut short");
                }
            }
            assertThat(Read.of(Arrays.copyOf(whole, whole.length + 512)).text()).endsWith("f|2");
            whole[boundary] = 'x';
            assertThat(Read.refusal(whole)).contains("damaged");
        }
    }

    @Test
    void gzipThatUnpacksWithoutEndIsRefused() throws IOException {
        byte[] member = gzip(("1," + " ".repeat(100_000) + "2\n").repeat(40));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(gzip("x,y\n"));
        for (int i = 0; i < 100; i++) {
            file.write(member);
        }

        assertThat(Read.refusal(file.toByteArray())).contains("500 times its own size");
    }

    @Test
    void saysWhatIsWrongWithAPath() throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), FILE);
        Table table = Tables.read(file);
        Files.writeString(file, "y,größe\n1,é\n2,f\n");

        assertThatThrownBy(() -> Read.of(table)).hasMessageContaining("changed since it was opened");
        assertThatThrownBy(() -> Tables.read(folder)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> Tables.read(folder.resolve("no.csv"))).hasMessageContaining("There is no file");
        assertThat(Read.refusal(FILE, "sheet", "1")).contains("leave out --sheet");
    }

    @Test
    void optionsReadBackFromTheirDescription() {
        ReadOptions options = ReadOptions.DEFAULTS
                .withEncoding(StandardCharsets.UTF_16)
                .withSeparator(Separator.parse(";"))
                .withDecimal(DecimalMark.parse(","))
                .withDates(DateOrder.DAY_FIRST)
                .withHeader(HeaderRow.NO)
                .withSkip(2)
                .withSheet("Data")
                .withNa(List.of("-999", "x"))
                .withNotNa(List.of("NA"))
                .withShortRows(ShortRows.PAD);
        ReadOptions again = ReadOptions.DEFAULTS;
        for (Map.Entry<String, String> option : options.describe().entrySet()) {
            assertThat(option.getValue())
                    .isNotEqualTo(ReadOptions.DEFAULTS.describe().get(option.getKey()));
            again = again.with(option.getKey(), option.getValue());
        }

        assertThat(again).isEqualTo(options);
        assertThatThrownBy(() -> options.with("seperator", ",")).hasMessageContaining("Did you mean \"separator\"");
        assertThatThrownBy(() -> options.withSkip(-1)).hasMessageContaining("withSkip");
    }

    private static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(member.getBytes(StandardCharsets.UTF_8));
            }
        }
        return packed.toByteArray();
    }
}
