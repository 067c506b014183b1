package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.table.Cells;
import occam.core.table.Column;

/** Computes some of an encoding's columns from only the cells that they need. It is safe to share between threads. */
public final class Encoder {
    private static final double[] NOT_COMPUTED = {};

    /** Computed columns take about this many cells at a time, so that many levels or products need no large heap. */
    private static final int SLICE_CELLS = 1 << 20;

    private static final int LEAST_SLICE_ROWS = 64;

    private final Encoding encoding;
    private final List<Source> sources = new ArrayList<>();
    private final List<Integer> products = new ArrayList<>();
    private final List<Column> inputs;
    private final int sliceRows;

    Encoder(Encoding encoding, int[] terms, int[] roles) {
        this.encoding = encoding;
        Layout layout = encoding.layout();
        int computed = 1;
        for (int term : withFactors(terms)) {
            Feature feature = encoding.features().get(term);
            int[] columns = layout.columnsOf(term);
            if (feature instanceof Feature.Numeric numeric) {
                sources.add(new Source.OfNumber(numeric, columns[0]));
            } else if (feature instanceof Feature.Categorical categorical) {
                sources.add(new Source.OfCategory(categorical, columns[0]));
                computed += columns.length;
            } else {
                products.add(term);
                computed += columns.length;
            }
        }
        for (int role : roles) {
            Role described = layout.roles().get(role);
            sources.add(Source.ofRole(described, layout.width() + 1 + role));
        }
        this.inputs = sources.stream().map(Source::input).toList();
        this.sliceRows = Math.max(LEAST_SLICE_ROWS, SLICE_CELLS / computed);
    }

    private int[] withFactors(int[] terms) {
        BitSet needed = new BitSet();
        for (int term : terms) {
            needed.set(term);
            if (encoding.features().get(term) instanceof Feature.Product product) {
                product.columns().stream()
                        .flatMap(column -> column.factors().stream())
                        .forEach(factor -> needed.set(encoding.termOf(encoding.columnOf(factor))));
            }
        }
        return needed.stream().toArray();
    }

    /** Returns the columns that the cells must start with: those of the features, then those of the roles. */
    public List<Column> inputs() {
        return inputs;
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
        for (int input = 0; input < sources.size(); input++) {
            sources.get(input).encode(cells, input, rows, columns, unseen);
        }
        for (int term : products) {
            Feature.Product product = (Feature.Product) encoding.features().get(term);
            int[] targets = layout.columnsOf(term);
            for (int c = 0; c < targets.length; c++) {
                columns[targets[c]] = multiply(product.columns().get(c), columns, rows.length);
            }
        }
        return columns;
    }

    private double[] multiply(Feature.Monomial monomial, double[][] columns, int size) {
        double[] product = new double[size];
        Arrays.fill(product, 1);
        for (Feature.Factor factor : monomial.factors()) {
            double[] values = columns[encoding.columnOf(factor)];
            for (int times = 0; times < factor.power(); times++) {
                for (int i = 0; i < size; i++) {
                    product[i] *= values[i] - factor.centre();
                }
            }
        }
        return product;
    }
}
