package occam.datasets.source;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** Writes a sheet as comma-separated text, a record for each row: numbers as stored, and dates as in ISO 8601. */
final class SheetWriter {
    private static final int LAST_ROW = 1 << 20;
    private static final double MILLISECONDS_A_DAY = 86_400_000;

    /** Excel counts a 29 February 1900, as day 60. */
    private static final int FIRST_TRUE_DAY = 61;

    private static final int LAST_DAY = 2_958_465;

    private final String name;
    private final boolean from1904;
    private final boolean decimalComma;
    private final Map<String, Boolean> dateFormats = new HashMap<>();
    private @Nullable String firstUnsavedFormula;

    SheetWriter(String name, boolean from1904, boolean decimalComma) {
        this.name = name;
        this.from1904 = from1904;
        this.decimalComma = decimalComma;
    }

    Text write(Sheet sheet, List<String> warnings) throws IOException {
        Spool spool = new Spool();
        int width = 1;
        try (Stream<Row> stream = sheet.openStream();
                Writer out = new BufferedWriter(new OutputStreamWriter(spool, StandardCharsets.UTF_8))) {
            int written = 0;
            for (Iterator<Row> rows = stream.iterator(); rows.hasNext(); ) {
                Row row = rows.next();
                List<String> cells = cells(row);
                if (!cells.isEmpty()) {
                    int gap = Math.max(0, Math.min(row.getRowNum(), LAST_ROW) - 1 - written);
                    out.append("\n".repeat(gap)).append(String.join(",", cells)).append('\n');
                    written += gap + 1;
                    width = Math.max(width, cells.size());
                }
            }
        }
        List<String> all = new ArrayList<>(warnings);
        if (firstUnsavedFormula != null) {
            all.add("Formulas with no saved value, as in cell " + firstUnsavedFormula
                    + ", were read as missing. Saving the workbook from a spreadsheet program stores their values.");
        }
        return new Text(spool.source(name), width, all);
    }

    private List<String> cells(Row row) {
        List<String> cells = new ArrayList<>();
        for (Cell cell : row) {
            cells.add(cell == null ? "" : text(cell));
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }

    private String text(Cell cell) {
        Object value = cell.getValue();
        if (value instanceof BigDecimal number) {
            double days = number.doubleValue();
            if (days >= 1 && days <= LAST_DAY && isDate(cell)) {
                return date(days);
            }
            // Excel stores 0.1 as 0.10000000000000001; the shortest spelling of the same double is what was typed.
            String stored = cell.getRawValue().strip();
            String shortest = stored.length() > 16 && number.scale() > 0 ? Double.toString(days) : stored;
            return decimalComma ? quoted(shortest.replace('.', ',')) : shortest;
        }
        if (value instanceof Boolean truth) {
            return truth ? "TRUE" : "FALSE";
        }
        if (value == null && cell.getType() == CellType.FORMULA && firstUnsavedFormula == null) {
            firstUnsavedFormula = cell.getAddress().toString();
        }
        String text = value == null ? cell.getRawValue() : value.toString();
        return text == null || text.isEmpty() ? "" : quoted(text);
    }

    private boolean isDate(Cell cell) {
        Integer id = cell.getDataFormatId();
        String format = cell.getDataFormatString();
        if (format != null) {
            return dateFormats.computeIfAbsent(format, SheetWriter::showsDate);
        }
        return id != null && ((id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58));
    }

    /** A format shows a date if it has a day or a year, or a month with no hour or second, outside its literal text. */
    private static boolean showsDate(String format) {
        String lower = format.toLowerCase(Locale.ROOT);
        String codes = lower.replaceAll("\"[^\"]*\"|\\[(?!h+]|s+])[^]]*]|[\\\\_*].", "");
        return !codes.contains("general")
                && !lower.contains("[m")
                && (codes.contains("d") || codes.contains("y") || (codes.contains("m") && !codes.matches(".*[hs].*")));
    }

    private String date(double days) {
        LocalDate zero = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < FIRST_TRUE_DAY ? 31 : 30);
        LocalDateTime moment = zero.atStartOfDay().plus(Math.round(days * MILLISECONDS_A_DAY), ChronoUnit.MILLIS);
        return moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? moment.toLocalDate().toString()
                : moment.toString();
    }

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
