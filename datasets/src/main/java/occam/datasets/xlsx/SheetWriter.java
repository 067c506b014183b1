package occam.datasets.xlsx;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import occam.datasets.source.Limits;
import occam.datasets.source.Spool;
import occam.datasets.source.Text;
import occam.datasets.xlsx.SheetRows.Place;

/**
 * Writes a sheet as delimited text, a record for each row.
 *
 * @param awaitsCalculation whether the workbook says that its formulas' saved values may not be theirs
 */
record SheetWriter(String name, long packed, boolean awaitsCalculation) {
    private static final int LAST_ROW = 1 << 20;

    interface Opener {
        SheetRows open(BitSet uncalculated) throws IOException, XMLStreamException;
    }

    private record Merged(String cell, int lastRow) {}

    /** Merged cells and uncalculated columns are known only at the end, so a sheet that has some is read twice. */
    Text write(Opener sheet, List<String> warnings) throws IOException, XMLStreamException {
        try (SheetRows rows = sheet.open(new BitSet())) {
            Text plain = write(rows, Map.of(), warnings);
            BitSet uncalculated = awaitsCalculation ? rows.formulas.allZero() : new BitSet();
            if (rows.merged.isEmpty() && uncalculated.isEmpty()) {
                return plain;
            }
            try (SheetRows again = sheet.open(uncalculated)) {
                return write(again, rows.merged, warnings);
            }
        }
    }

    private Text write(SheetRows rows, Map<Place, Integer> lastRows, List<String> warnings)
            throws IOException, XMLStreamException {
        Spool spool = new Spool();
        Map<Integer, Merged> above = new HashMap<>();
        int width = 1;
        long size = 0;
        try (Writer out = new BufferedWriter(new OutputStreamWriter(spool, StandardCharsets.UTF_8))) {
            for (int written = 0; rows.next(); ) {
                if (!lastRows.isEmpty()) {
                    fillDown(rows, lastRows, above);
                }
                int gap = Math.max(0, Math.min(rows.number, LAST_ROW) - 1 - written);
                String line = String.join(String.valueOf(Text.SHEET_SEPARATOR), rows.cells) + "\n";
                out.append("\n".repeat(gap)).append(line);
                written += gap + 1;
                width = Math.max(width, rows.cells.size());
                size += line.length();
                Limits.requireUnpacked(name, packed, size);
            }
        }
        List<String> all = new ArrayList<>(warnings);
        if (!rows.firstUnsavedFormula.isEmpty()) {
            all.add("Formulas that were never calculated, as in cell " + rows.firstUnsavedFormula
                    + ", were read as missing. Recalculate the workbook in a spreadsheet program and save it.");
        }
        return new Text(
                spool.source(name),
                IntStream.range(0, width).mapToObj(rows::format).toList(),
                all);
    }

    /** Repeats merged cells down their first column. Repeated across, a title would pass for the header. */
    private static void fillDown(SheetRows row, Map<Place, Integer> lastRows, Map<Integer, Merged> above) {
        List<String> cells = row.cells;
        above.values().removeIf(merged -> merged.lastRow() < row.number);
        for (int column = 0; column < cells.size(); column++) {
            Integer last = lastRows.get(new Place(row.number, column));
            if (last != null && !cells.get(column).isEmpty()) {
                above.put(column, new Merged(cells.get(column), last));
            }
        }
        above.forEach((column, merged) -> row.put(column, merged.cell()));
    }
}
