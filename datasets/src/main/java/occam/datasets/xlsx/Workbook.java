package occam.datasets.xlsx;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.datasets.source.Limits;
import occam.datasets.source.Source;
import occam.datasets.source.Spool;
import occam.datasets.source.Text;
import occam.datasets.xlsx.Parts.Link;
import occam.datasets.xlsx.SheetRows.Place;

/** Chooses a sheet of an .xlsx workbook (ECMA-376) and turns it into delimited text. */
public final class Workbook {
    private static final int ROWS_SAMPLED = 200;
    private static final int LAST_ROW = 1 << 20;

    private record Sheet(String name, String part, boolean visible) {}

    private record Merged(String cell, int lastRow) {}

    private final String name;
    private final Parts parts;
    private final List<Sheet> sheets = new ArrayList<>();
    private final CellText cells;
    private final List<String> warnings = new ArrayList<>();

    /** Whether the workbook says that its formulas' saved values may not be theirs. */
    private boolean awaitsCalculation;

    private Workbook(String name, Parts parts, boolean decimalComma) throws IOException, XMLStreamException {
        this.name = name;
        this.parts = parts;
        String main = parts.links("").stream()
                .filter(link ->
                        link.type().endsWith("/officeDocument") && link.part().endsWith(".xml"))
                .findFirst()
                .orElseThrow(this::notAWorkbook)
                .part();
        List<Link> links = parts.links(main);
        Map<String, String> targets = new HashMap<>();
        links.forEach(link -> targets.put(link.id(), link.part()));
        boolean from1904 = false;
        try (Xml xml = parts.open(main, true)) {
            while (xml.next(0)) {
                from1904 |= xml.is("workbookPr") && CellText.isTrue(xml.attribute("date1904"));
                awaitsCalculation |= xml.is("calcPr")
                        && (CellText.isTrue(xml.attribute("fullCalcOnLoad"))
                                || xml.attribute("calcOnSave").matches("0|false"));
                if (xml.is("sheet")) {
                    sheets.add(new Sheet(
                            Xml.unescaped(xml.attribute("name")),
                            targets.getOrDefault(xml.attribute("id"), ""),
                            !List.of("hidden", "veryHidden").contains(xml.attribute("state"))));
                }
            }
        }
        if (sheets.isEmpty()) {
            throw notAWorkbook();
        }
        cells = new CellText(from1904, decimalComma);
        for (Link link : links) {
            if (link.type().endsWith("/sharedStrings")) {
                try (Xml xml = parts.open(link.part(), true)) {
                    cells.readStrings(xml);
                }
            } else if (link.type().endsWith("/styles")) {
                try (Xml xml = parts.open(link.part(), true)) {
                    cells.readStyles(xml);
                }
            }
        }
    }

    /** A zip archive is read from its end, so a source that is no file is first copied to one. */
    public static Text read(Source source, String sheet, boolean decimalComma) throws IOException {
        if (source.file() != null) {
            return read(source.name(), source.file(), sheet, decimalComma);
        }
        Path copy = Files.createTempFile("occam-", ".xlsx");
        try {
            try (InputStream in = source.open();
                    OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return read(source.name(), copy, sheet, decimalComma);
        } finally {
            Files.delete(copy);
        }
    }

    private static Text read(String name, Path file, String chosen, boolean decimalComma) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            Workbook book = new Workbook(name, new Parts(name, zip, Files.size(file)), decimalComma);
            return book.text(chosen.isEmpty() ? book.firstTable() : book.named(chosen));
        } catch (InvalidInputException e) {
            throw e;
        } catch (IOException | XMLStreamException | RuntimeException e) { // such as an index that points nowhere
            throw new InvalidInputException(
                    "Cannot read the workbook %s (%s). It may be damaged or cut short. Save it again as .xlsx or as CSV.",
                    name, e.getMessage());
        }
    }

    private InvalidInputException notAWorkbook() {
        return new InvalidInputException(
                "%s is a zip archive but not an .xlsx workbook. Unpack it, or save the table as .xlsx or CSV.", name);
    }

    private SheetRows rows(Sheet sheet, BitSet uncalculated) throws IOException, XMLStreamException {
        return new SheetRows(name, parts.open(sheet.part(), false), cells, uncalculated);
    }

    private Sheet named(String typed) {
        List<String> names = sheets.stream().map(Sheet::name).toList();
        boolean numbered = !names.contains(typed) && typed.matches("[1-9]\\d{0,5}");
        if (numbered && Integer.parseInt(typed) <= sheets.size()) {
            return sheets.get(Integer.parseInt(typed) - 1);
        }
        return sheets.get(names.indexOf(Words.resolve("sheet", typed, names)));
    }

    /** Passes over hidden sheets, empty ones and those of notes. */
    private Sheet firstTable() throws IOException, XMLStreamException {
        List<Sheet> tables = new ArrayList<>();
        List<Sheet> lists = new ArrayList<>();
        for (Sheet sheet : sheets) {
            List<Long> filled = sheet.visible() ? filledCells(sheet) : List.of();
            if (filled.stream().filter(count -> count >= 2).count() >= 2) {
                tables.add(sheet);
            } else if (filled.stream().anyMatch(count -> count > 0)) {
                lists.add(sheet);
            }
        }
        List<Sheet> candidates = tables.isEmpty() ? lists : tables;
        if (candidates.size() > 1) {
            List<String> names = candidates.stream().map(Sheet::name).toList();
            warnings.add("The first of the sheets " + Words.quoted(names) + " was read. Choose another with --sheet.");
        }
        return candidates.isEmpty() ? sheets.get(0) : candidates.get(0);
    }

    /** Counts the cells that each early row fills. */
    private List<Long> filledCells(Sheet sheet) throws IOException, XMLStreamException {
        List<Long> counts = new ArrayList<>();
        try (SheetRows rows = rows(sheet, new BitSet())) {
            while (counts.size() < ROWS_SAMPLED && rows.next()) {
                counts.add(rows.cells.stream()
                        .filter(cell -> !cell.replace('"', ' ').isBlank())
                        .count());
            }
        }
        return counts;
    }

    /** Merged cells and uncalculated columns are known only at the end, so a sheet that has some is read twice. */
    private Text text(Sheet sheet) throws IOException, XMLStreamException {
        try (SheetRows rows = rows(sheet, new BitSet())) {
            Text plain = write(rows, Map.of());
            BitSet uncalculated = awaitsCalculation ? rows.zeroFormulas() : new BitSet();
            if (rows.merged.isEmpty() && uncalculated.isEmpty()) {
                return plain;
            }
            try (SheetRows again = rows(sheet, uncalculated)) {
                return write(again, rows.merged);
            }
        }
    }

    private Text write(SheetRows rows, Map<Place, Integer> lastRows) throws IOException, XMLStreamException {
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
                Limits.requireUnpacked(name, parts.packed, size);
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
