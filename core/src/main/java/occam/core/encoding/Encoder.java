package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.encoding.feature.TermEncoder;
import occam.core.encoding.feature.UnseenLabels;
import occam.core.table.Cells;
import occam.core.table.Column;

/** Computes some of an encoding's columns from only the cells that they need. It is safe to share between threads. */
public final class Encoder {
    private static final double[] NOT_COMPUTED = {};

    /** Computed columns take about this many cells at a time, so that many levels or products need no large heap. */
    private static final int SLICE_CELLS = 1 << 20;

    private static final int LEAST_SLICE_ROWS = 64;

    private final Encoding encoding;

    /** Those that read the inputs, in their order, and then those that are computed from the results. */
    private final List<TermEncoder> steps = new ArrayList<>();

    private final List<Column> inputs = new ArrayList<>();
    private final List<Feature> readers = new ArrayList<>();
    private final Map<Integer, String> logged = new HashMap<>();
    private final int sliceRows;

    Encoder(Encoding encoding, int[] terms, int[] roles) {
        this.encoding = encoding;
        Layout layout = encoding.layout();
        List<TermEncoder> derived = new ArrayList<>();
        int computed = 1;
        for (int term : withSources(terms)) {
            Feature feature = encoding.features().get(term);
            int[] columns = layout.columnsOf(term);
            if (feature instanceof NumericFeature number && number.logged()) {
                logged.put(inputs.size(), number.name());
            }
            feature.input().ifPresent(inputs::add);
            feature.input().ifPresent(any -> readers.add(feature));
            (feature.input().isPresent() ? steps : derived).add(feature.encoder(columns[0], encoding::placeOf));
            computed += feature instanceof NumericFeature ? 0 : columns.length;
        }
        for (int role : roles) {
            if (layout.roles().get(role).kind() == Role.Kind.LOGARITHM) {
                logged.put(inputs.size(), layout.roles().get(role).column());
            }
            inputs.add(TermEncoder.input(layout.roles().get(role)));
            steps.add(TermEncoder.of(layout.roles().get(role), layout.width() + 1 + role));
        }
        if (!encoding.fills().isEmpty()) {
            steps.add(new Filler(encoding, readers));
        }
        steps.addAll(derived);
        this.sliceRows = Math.max(LEAST_SLICE_ROWS, SLICE_CELLS / computed);
    }

    private int[] withSources(int[] terms) {
        BitSet needed = new BitSet();
        for (int term : terms) {
            addWithSources(term, needed);
        }
        return needed.stream().toArray();
    }

    private void addWithSources(int term, BitSet needed) {
        needed.set(term);
        for (String source : encoding.features().get(term).sources()) {
            addWithSources(encoding.layout().termOf(encoding.placeOf(source)), needed);
        }
    }

    /** Returns the columns that the cells must start with: those of the features, then those of the roles. */
    public List<Column> inputs() {
        return Collections.unmodifiableList(inputs);
    }

    /** Returns the features that read the first of those. */
    public List<Feature> readers() {
        return Collections.unmodifiableList(readers);
    }

    /** Returns the cells as {@link #encode} takes them: with logarithms where the features ask for them. */
    public Cells prepared(Cells cells) {
        return cells.logarithms(logged);
    }

    /** Cuts a batch's rows into runs that are small enough to encode at once. */
    public List<int[]> slices(int[] rows) {
        List<int[]> slices = new ArrayList<>();
        for (int from = 0; from < rows.length; from += sliceRows) {
            slices.add(Arrays.copyOfRange(rows, from, Math.min(rows.length, from + sliceRows)));
        }
        return slices;
    }

    /**
     * Encodes some rows, given in ascending order.
     *
     * @param unseen counts the labels that training did not see
     * @return the layout's features, target and roles, which may be the cells' own arrays; NaN stands for a value that
     *     is missing and not imputed, and a column that was not asked for is empty
     */
    public double[][] encode(Cells cells, int[] rows, UnseenLabels unseen) {
        Layout layout = encoding.layout();
        double[][] columns = new double[layout.width() + 1 + layout.roles().size()][];
        Arrays.fill(columns, NOT_COMPUTED);
        for (int step = 0; step < steps.size(); step++) {
            steps.get(step).encode(cells, step, rows, columns, unseen);
        }
        return columns;
    }

    /** Returns encoded rows with the columns of more features, which are computed from theirs and end this layout. */
    public static Dataset extended(Dataset rows, Layout layout, List<Feature> more) {
        int width = rows.layout().width();
        double[][] columns = new double[layout.width() + 1 + layout.roles().size()][];
        Arrays.setAll(
                columns,
                j -> j < width
                        ? rows.column(j)
                        : j < layout.width() ? NOT_COMPUTED : rows.column(j - layout.width() + width));
        int first = width;
        Cells none = new Cells(0, rows.size(), new Object[0], List.of());
        for (Feature feature : more) {
            feature.encoder(first, layout.columns()::indexOf)
                    .encode(none, 0, new int[rows.size()], columns, new UnseenLabels());
            first += feature.term().columns().size();
        }
        return Dataset.wrap(
                layout,
                columns,
                IntStream.range(0, rows.size()).mapToLong(rows::sourceRow).toArray());
    }
}
