package occam.selection.rows;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.data.Term;
import occam.core.fit.Noise;
import occam.core.linalg.Vector;

/**
 * Finds rows that share an effect which no feature carries, as a patient's visits do. Without it, whatever is constant for a
 * patient seems to rest on every row. A cluster is a label that the encoding lost, or a value of a number that fixes another feature.
 */
public final class Clusters {
    /** If one value has a larger share of the rows, the values are more likely doses than units. */
    private static final double LARGEST = 0.15;

    /** If a larger share of the rows have a value to themselves, the ties are more likely those of rounding or of a floor. */
    private static final double MOST_ALONE = 0.2;

    /** If the effects of neighbouring values correlate by more, they are a curve. */
    private static final double SMOOTH = 0.3;

    /** A number fixes a feature if that varies within its values less than this share of how often chance would have it. */
    private static final double STRAYS = 0.1;

    private final Dataset rows;
    private final double[] residuals;

    /** Reads the {@link occam.core.data.Design#lostLabels} of some rows. */
    public interface Labels extends Function<Dataset, Map<String, LongUnaryOperator>> {}

    /**
     * A column whose clusters' residuals agree.
     *
     * @param feature its place among the features, or −1 if it is a label
     * @param charge the price of having picked it
     * @param gain about the nats that it would gain, after that
     * @param fixesTarget whether each cluster has one target, which leaves no noise within it to measure its effect by
     */
    public record Lead(String column, int feature, double charge, double gain, boolean fixesTarget) {
        /** Returns the noise that it suggests, for these rows. */
        public Suspect suspect(Dataset rows, Labels labels) {
            double[] codes =
                    Arrays.stream(groups(rows, labels).ofRow).asDoubleStream().toArray();
            return new Suspect(
                    "clusters:" + column,
                    Noise.clusters(column),
                    rows.withRole(Role.label(column), codes),
                    1,
                    charge,
                    this::sign);
        }

        /** Returns each row's cluster, counted from 1. A row whose label is encoded is in none, and has 0. */
        public int[] clusters(Dataset rows, Labels labels) {
            RowGroups groups = groups(rows, labels);
            return Arrays.stream(groups.ofRow)
                    .map(group -> feature < 0 && groups.keys[group] == 0 ? 0 : group + 1)
                    .toArray();
        }

        private String sign(double correlation) {
            return String.format(
                    Locale.ROOT,
                    "the errors of rows with the same \"%s\" are correlated, with rho = %.2f",
                    column,
                    correlation);
        }

        private RowGroups groups(Dataset rows, Labels labels) {
            return feature < 0
                    ? RowGroups.of(
                            rows, Objects.requireNonNull(labels.apply(rows).get(column)))
                    : RowGroups.of(rows.column(feature));
        }
    }

    private Clusters(Dataset rows, double[] residuals) {
        this.rows = rows;
        this.residuals = residuals;
    }

    /** Returns the column that promises most, unless none promises anything. */
    public static Optional<Lead> lead(Dataset rows, double[] residuals, Map<String, LongUnaryOperator> labels) {
        Clusters clusters = new Clusters(rows, residuals);
        Layout layout = rows.layout();
        int[] columns = IntStream.range(0, layout.width())
                .filter(column -> Pilot.isStraight(termOf(layout, column)))
                .toArray();
        return Stream.concat(
                        labels.entrySet().stream()
                                .map(label -> clusters.weighed(
                                        label.getKey(),
                                        -1,
                                        RowGroups.of(rows, label.getValue()),
                                        Math.log(labels.size()))),
                        Arrays.stream(columns)
                                .filter(column -> termOf(layout, column).contrasts() == 0)
                                .boxed()
                                .flatMap(column -> clusters.ofNumber(column, columns).stream()))
                .filter(lead -> lead.gain() > 0)
                .max(Comparator.comparingDouble(Lead::gain));
    }

    private static Term termOf(Layout layout, int column) {
        return layout.terms().get(layout.termOf(column));
    }

    private Lead weighed(String column, int feature, RowGroups groups, double charge) {
        double gain = groups.gain(residuals) - Math.log(rows.size()) / 2 - charge;
        return new Lead(column, feature, charge, gain, gain > 0 && fixes(groups, rows.target()));
    }

    /** A unit's own measurements group the rows as its number does, so fractions pay extra. */
    private Optional<Lead> ofNumber(int column, int[] others) {
        Layout layout = rows.layout();
        double[] values = rows.column(column);
        RowGroups groups = RowGroups.of(values);
        if (Arrays.stream(groups.sizes).max().orElseThrow() > LARGEST * rows.size()
                || Arrays.stream(groups.sizes).filter(size -> size == 1).count() > MOST_ALONE * rows.size()) {
            return Optional.empty();
        }
        boolean whole = Arrays.stream(values).allMatch(value -> value == Math.rint(value));
        double charge = Math.log(others.length) + (whole ? 0 : NoiseShape.MARGIN);
        return Optional.of(weighed(termOf(layout, column).name(), column, groups, charge))
                .filter(lead -> lead.gain() > 0
                        && !isSmooth(groups, values)
                        && Arrays.stream(others)
                                .anyMatch(other -> layout.termOf(other) != layout.termOf(column)
                                        && fixes(groups, rows.column(other))));
    }

    private boolean isSmooth(RowGroups groups, double[] values) {
        double[] sums = groups.sums(residuals);
        double[] levels = groups.sums(values);
        double[] effects = IntStream.range(0, sums.length)
                .boxed()
                .sorted(Comparator.comparingDouble(group -> levels[group] / groups.sizes[group]))
                .mapToDouble(group -> sums[group] / Math.sqrt(groups.sizes[group]))
                .toArray();
        return Vector.dot(effects, Arrays.copyOfRange(effects, 1, effects.length), effects.length - 1)
                > SMOOTH * Vector.dot(effects, effects, effects.length);
    }

    private static boolean fixes(RowGroups groups, double[] feature) {
        double most = STRAYS * (feature.length - groups.sizes.length);
        int strays = groups.strays(feature);
        return strays < most && strays + 1 < most * (1 - RowGroups.of(feature).chanceOfSharing());
    }
}
