package occam.datasets.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Chooses a sheet of an .xlsx workbook and turns it into delimited text. */
final class Workbook {
    private static final int ROWS_SAMPLED = 200;

    private final String name;
    private final ReadableWorkbook book;

    private Workbook(String name, ReadableWorkbook book) {
        this.name = name;
        this.book = book;
    }

    /** A zip archive is read from its end, so a source that is no file is first copied to one. */
    static Text read(Source source, String sheet, boolean decimalComma) throws IOException {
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

    private static Text read(String name, Path file, String sheet, boolean decimalComma) {
        try {
            boolean styled = WorkbookCheck.run(name, file);
            try (ReadableWorkbook book = new ReadableWorkbook(file.toFile(), new ReadingOptions(styled, true))) {
                return new Workbook(name, book).text(sheet, decimalComma);
            }
        } catch (InvalidInputException e) {
            throw e;
        } catch (IOException | RuntimeException e) { // the library reports damage in many ways
            throw new InvalidInputException(
                    "Cannot read the workbook %s (%s). It may be damaged or cut short, or in the Strict Open XML format. Save it again as an ordinary .xlsx or as CSV.",
                    name, e.getMessage());
        }
    }

    private Text text(String chosen, boolean decimalComma) throws IOException {
        List<String> warnings = new ArrayList<>();
        Sheet sheet = chosen.isEmpty() ? firstTable(warnings) : named(chosen);
        return new SheetWriter(name, book.isDate1904(), decimalComma).write(sheet, warnings);
    }

    private Sheet named(String typed) {
        List<Sheet> sheets = book.getSheets().toList();
        List<String> names = sheets.stream().map(Sheet::getName).toList();
        boolean numbered = !names.contains(typed) && typed.matches("[1-9]\\d{0,5}");
        if (numbered && Integer.parseInt(typed) <= sheets.size()) {
            return sheets.get(Integer.parseInt(typed) - 1);
        }
        return sheets.get(names.indexOf(Words.resolve("sheet", typed, names)));
    }

    /** Passes over hidden sheets, empty ones and those of notes. */
    private Sheet firstTable(List<String> warnings) throws IOException {
        List<Sheet> tables = new ArrayList<>();
        List<Sheet> lists = new ArrayList<>();
        for (Sheet sheet : book.getSheets().toList()) {
            if (sheet.getVisibility() == SheetVisibility.VISIBLE) {
                if (rowsFilling(sheet, 2) >= 2) {
                    tables.add(sheet);
                } else if (rowsFilling(sheet, 1) > 0) {
                    lists.add(sheet);
                }
            }
        }
        List<Sheet> candidates = tables.isEmpty() ? lists : tables;
        if (candidates.size() > 1) {
            List<String> names = candidates.stream().map(Sheet::getName).toList();
            warnings.add("The first of the sheets " + Words.quoted(names) + " was read. Choose another with --sheet.");
        }
        return candidates.isEmpty() ? book.getFirstSheet() : candidates.get(0);
    }

    /** Counts, up to two, the early rows that fill so many cells. */
    private static long rowsFilling(Sheet sheet, int cells) throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            return rows.limit(ROWS_SAMPLED)
                    .filter(row -> row.stream()
                                    .filter(cell ->
                                            cell != null && !cell.getText().isBlank())
                                    .count()
                            >= cells)
                    .limit(2)
                    .count();
        }
    }
}
