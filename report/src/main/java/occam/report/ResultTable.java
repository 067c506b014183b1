package occam.report;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.probability.Interval;
import occam.report.TableColumn.Kind;
import occam.report.format.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * An immutable table of results that writes itself as terminal text, Markdown, LaTeX, HTML or CSV. Give it raw text: it
 * escapes titles, headers, cells and notes for each format.
 *
 * <pre>{@code
 * ResultTable table = ResultTable.of("Features", features)
 *         .text("Feature", Feature::name)
 *         .probability("Inclusion", Feature::inclusion)
 *         .bar(Feature::inclusion)
 *         .number("Mean", Feature::mean)
 *         .build();
 * }</pre>
 */
public final class ResultTable {
    private final String title;
    private final Sheet shown;

    /** What CSV holds: numbers at full precision, and two columns for an interval. */
    private final Sheet exact;

    private final @Nullable Excerpt excerpt;

    private record Sheet(List<TableColumn> columns, List<String> notes) {
        Sheet map(UnaryOperator<TableColumn> change) {
            return new Sheet(columns.stream().map(change).toList(), notes);
        }
    }

    /** The rows that a terminal shows, what it says of the others, and whether a page does the same. */
    private record Excerpt(List<Integer> rows, List<String> notes, boolean onPage) {}

    private ResultTable(String title, Sheet shown, Sheet exact, @Nullable Excerpt excerpt) {
        this.title = title;
        this.shown = shown;
        this.exact = exact;
        this.excerpt = excerpt;
    }

    /** Starts a table with one row for each item. The title may be empty. */
    public static <T> Builder<T> of(String title, List<T> items) {
        return new Builder<>(title, items);
    }

    /** Starts a table whose items are the row numbers 0, 1, …, {@code rows} − 1. */
    public static Builder<Integer> ofRows(String title, int rows) {
        return of(title, IntStream.range(0, rows).boxed().toList());
    }

    /** Returns the title. */
    public String title() {
        return title;
    }

    /** Returns this table under another title. */
    public ResultTable titled(String text) {
        return new ResultTable(text, shown, exact, excerpt);
    }

    /** Returns this table with each cell of text replaced by its label. */
    public ResultTable relabelled(UnaryOperator<String> label) {
        UnaryOperator<TableColumn> change =
                column -> column.isNumber() || column.kind() == Kind.BAR ? column : column.map(label);
        return new ResultTable(title, shown.map(change), exact.map(change), excerpt);
    }

    /** Returns the number of rows below the header. */
    public int rowCount() {
        return shown.columns.get(0).cells().size();
    }

    /** Returns aligned lines for a terminal, the one format that may leave rows out. */
    public String toText() {
        Sheet sheet = excerpt == null ? shown : pick(excerpt.rows(), excerpt.notes());
        return TerminalTable.table(title, sheet.columns, sheet.notes);
    }

    /** Returns a Markdown pipe table under its title in bold. */
    public String toMarkdown() {
        return Markup.markdown(title, withoutBars(), shown.notes);
    }

    /** Returns a LaTeX {@code table}, which needs booktabs, or past 45 rows a {@code longtable}, which needs that package too. */
    public String toLatex() {
        return Latex.table(title, withoutBars(), shown.notes);
    }

    /** Returns an HTML {@code table} element. */
    public String toHtml() {
        return Markup.html(title, withoutBars(), shown.notes);
    }

    /** Returns the header and rows as CSV, with numbers at full precision. */
    public String toCsv() {
        return Markup.csv(exact.columns, exact.notes);
    }

    /** Returns {@link #toCsv} for a file, with the byte order mark that Excel needs to read anything but ASCII as UTF-8. */
    public String toSpreadsheet() {
        String csv = toCsv();
        return csv.chars().allMatch(c -> c < 128) ? csv : Character.toString(0xFEFF) + csv;
    }

    @Override
    public String toString() {
        return toText();
    }

    /** Returns at most so many rows for a page, with a note if that leaves any out. */
    ResultTable onPage(int most) {
        List<Integer> rows = excerpt != null && excerpt.onPage()
                ? excerpt.rows()
                : IntStream.range(0, rowCount()).boxed().toList();
        int count = Math.min(most, rows.size());
        String note = (rows.isEmpty() || rows.get(count - 1) == count - 1 ? "The first " : "") + count + " of "
                + Numbers.count(rowCount(), "row") + ". A saved table holds them all.";
        return count == rowCount()
                ? this
                : new ResultTable(title, pick(rows.subList(0, count), List.of(note)), exact, null);
    }

    private Sheet pick(List<Integer> rows, List<String> moreNotes) {
        List<String> notes =
                Stream.concat(shown.notes.stream(), moreNotes.stream()).toList();
        return new Sheet(shown.columns, notes).map(column -> column.pick(rows));
    }

    private List<TableColumn> withoutBars() {
        return shown.columns.stream()
                .filter(column -> column.kind() != Kind.BAR)
                .toList();
    }

    /**
     * Adds columns from left to right, each a function of the row's item.
     *
     * @param <T> the type of the items
     */
    public static final class Builder<T> {
        private static final int BAR_WIDTH = 10;
        private static final int EXACT_DIGITS = 12;

        private final String title;
        private final List<T> items;
        private final List<TableColumn> columns = new ArrayList<>();
        private final List<TableColumn> exactColumns = new ArrayList<>();
        private final List<String> notes = new ArrayList<>();
        private @Nullable Excerpt excerpt;
        private boolean notesInCsv;

        private Builder(String title, List<T> items) {
            this.title = title;
            this.items = List.copyOf(items);
        }

        /** Adds text, aligned on the left. */
        public Builder<T> text(String header, Function<T, String> cell) {
            return add(header, Kind.TEXT, cell, cell);
        }

        /** Adds text that a terminal cuts short past 160 characters. */
        public Builder<T> longText(String header, Function<T, String> cell) {
            return add(header, Kind.LONG_TEXT, cell, cell);
        }

        /** Adds the names of encoded columns, spelled out as what their coefficients multiply. */
        public Builder<T> formula(String header, Function<T, String> column, Formulas formulas) {
            return add(header, Kind.TEXT, column.andThen(formulas::shown), column.andThen(formulas::exact));
        }

        /** Adds numbers to four significant digits. */
        public Builder<T> number(String header, ToDoubleFunction<T> value) {
            return number(header, value, Numbers::significant);
        }

        /** Adds numbers written by {@code format}, such as {@code Numbers::percent}. */
        public Builder<T> number(String header, ToDoubleFunction<T> value, DoubleFunction<String> format) {
            Function<T, Double> number = value::applyAsDouble;
            return add(header, Kind.DECIMAL, number.andThen(format::apply), number.andThen(Numbers::exact));
        }

        /** Adds numbers with {@code places} digits after the point. */
        public Builder<T> fixed(String header, ToDoubleFunction<T> value, int places) {
            return number(header, value, x -> Numbers.fixed(x, places));
        }

        /** Adds probabilities, as {@link Numbers#probability} writes them. */
        public Builder<T> probability(String header, ToDoubleFunction<T> value) {
            return number(header, value, Numbers::probability);
        }

        /** Adds whole numbers. */
        public Builder<T> count(String header, ToLongFunction<T> value) {
            Function<T, Long> count = value::applyAsLong;
            return add(header, Kind.DECIMAL, count.andThen(Numbers::count), count.andThen(String::valueOf));
        }

        /** Adds Bayes factors or odds, given their natural logarithms. */
        public Builder<T> fromLog(String header, ToDoubleFunction<T> log) {
            Function<T, String> exact = item -> Numbers.fromLog(log.applyAsDouble(item), EXACT_DIGITS);
            return add(header, Kind.FORMATTED, item -> Numbers.fromLog(log.applyAsDouble(item)), exact);
        }

        /** Adds intervals, whose ends take a column each in CSV. */
        public Builder<T> interval(String header, Function<T, Interval> interval) {
            List<Interval> all = items.stream().map(interval).toList();
            columns.add(column(header, Kind.FORMATTED, all, ends -> Numbers.interval(ends.lower(), ends.upper())));
            exactColumns.add(column(header + " lower", Kind.DECIMAL, all, ends -> Numbers.exact(ends.lower())));
            exactColumns.add(column(header + " upper", Kind.DECIMAL, all, ends -> Numbers.exact(ends.upper())));
            return this;
        }

        /** Adds numbers that are already written, aligned on the right. CSV holds them as they are shown. */
        public Builder<T> formatted(String header, Function<T, String> cell) {
            return add(header, Kind.FORMATTED, cell, cell);
        }

        /** Adds a bar for each probability, which only the terminal text shows. */
        public Builder<T> bar(ToDoubleFunction<T> probability) {
            columns.add(column("", Kind.BAR, items, item -> Numbers.bar(probability.applyAsDouble(item), BAR_WIDTH)));
            return this;
        }

        /** Adds a sentence below the table. */
        public Builder<T> note(String note) {
            notes.add(note);
            return this;
        }

        /** Lets the CSV end with the notes, each in the first cell of a row and after "Note: ". */
        public Builder<T> withNotesInCsv() {
            notesInCsv = true;
            return this;
        }

        /** Shows a terminal only these items, in their order, and counts the others by a noun unless it is empty. */
        public Builder<T> inTerminal(List<T> shown, String noun) {
            int hidden = items.size() - shown.size();
            String note = Numbers.count(hidden, noun) + " left out here; --json has them all.";
            excerpt = new Excerpt(rowsOf(shown), hidden == 0 || noun.isEmpty() ? List.of() : List.of(note), false);
            return this;
        }

        /** Does the same for the items that pass a test. */
        public Builder<T> inTerminal(Predicate<T> shown, String noun) {
            return inTerminal(items.stream().filter(shown).toList(), noun);
        }

        /** Shows a terminal or a page only these items, where the others are of little interest. */
        public Builder<T> onScreen(Predicate<T> shown) {
            excerpt = new Excerpt(rowsOf(items.stream().filter(shown).toList()), List.of(), true);
            return this;
        }

        private List<Integer> rowsOf(List<T> shown) {
            Map<T, Integer> rows = new HashMap<>();
            for (int row = 0; row < items.size(); row++) {
                rows.put(items.get(row), row);
            }
            return shown.stream()
                    .map(item -> Objects.requireNonNull(rows.get(item)))
                    .toList();
        }

        /** Returns the table, which needs at least one column that is not a bar. */
        public ResultTable build() {
            if (exactColumns.isEmpty()) {
                throw new IllegalStateException("The table \"" + title + "\" has no columns.");
            }
            Sheet shown = new Sheet(List.copyOf(columns), List.copyOf(notes));
            Sheet exact = new Sheet(List.copyOf(exactColumns), notesInCsv ? shown.notes : List.of());
            return new ResultTable(title, shown, exact, excerpt);
        }

        private Builder<T> add(String header, Kind kind, Function<T, String> shown, Function<T, String> exact) {
            columns.add(column(header, kind, items, shown));
            exactColumns.add(column(header, kind, items, exact));
            return this;
        }

        /** A terminal shows a few of thousands of rows, so each cell is written when it is read. */
        private static <T> TableColumn column(String header, Kind kind, List<T> items, Function<T, String> cell) {
            return new TableColumn(header, kind, new AbstractList<>() {
                @Override
                public String get(int row) {
                    return cell.apply(items.get(row));
                }

                @Override
                public int size() {
                    return items.size();
                }
            });
        }
    }
}
