package occam.datasets.records;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import occam.datasets.source.Source;
import occam.datasets.source.Text;
import org.junit.jupiter.api.Test;

class ChunksTest {
    private final SplittableRandom random = new SplittableRandom(2);

    @Test
    void whatAnotherLibraryWroteReadsBackAtAnyChunkSize() throws IOException {
        for (int trial = 0; trial < 1000; trial++) {
            List<List<String>> rows = IntStream.range(0, random.nextInt(1, 8))
                    .mapToObj(i -> List.of(text("ab,\"\n\r é表", 6), text("1;,\"\n", 12)))
                    .toList();
            StringWriter file = new StringWriter();
            LineDelimiter end = List.of(LineDelimiter.LF, LineDelimiter.CRLF, LineDelimiter.CR)
                    .get(trial % 3);
            try (CsvWriter writer = CsvWriter.builder().lineDelimiter(end).build(file)) {
                rows.forEach(writer::writeRecord);
            }

            assertThat(split(file.toString(), (byte) ',', random.nextInt(1, 60), false))
                    .isEqualTo(rows);
        }
    }

    @Test
    void evenMalformedTextSplitsTheSameAtAnyChunkSize() {
        for (int trial = 0; trial < 10_000; trial++) {
            String file = text("aa,,\"\n\r  ", 40);
            byte separator = (byte) ", \n".charAt(trial % 3);

            assertThat(split(file, separator, random.nextInt(1, 20), true))
                    .as("%s in %s", separator, file)
                    .isEqualTo(split(file, separator, 100, true));
        }
    }

    private String text(String symbols, int longest) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(longest), 0, symbols.length()).forEach(k -> text.append(symbols.charAt(k)));
        return text.toString();
    }

    private static List<List<String>> split(String file, byte separator, int size, boolean withLines) {
        byte[] bytes = file.getBytes(StandardCharsets.UTF_8);
        List<List<String>> rows = new ArrayList<>();
        int line = 0;
        for (Chunks chunks = new Chunks("test", new ByteArrayInputStream(bytes), separator, size); chunks.hasNext(); ) {
            Chunks.Chunk chunk = chunks.next();
            Records records = new Tokenizer(Text.ofFile(Source.of("", bytes)), chunk.bytes(), separator, chunk.whole())
                    .split(0, Integer.MAX_VALUE);
            for (int record = 0; record < records.size(); record++) {
                List<String> cells =
                        new ArrayList<>(withLines ? List.of("line " + (line + records.line(record))) : List.of());
                for (int cell = 0; cell < records.width(record); cell++) {
                    cells.add(records.text(record, cell));
                }
                rows.add(cells);
            }
            line += records.line(records.size());
            if (records.end().problem() != null) {
                rows.add(List.of("problem in line " + line));
                break;
            }
        }
        return rows;
    }
}
