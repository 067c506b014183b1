package occam.core.glm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.family.Response;
import occam.core.fit.NoiseOfRows;
import occam.core.fit.noise.Hyperparameter;
import occam.core.fit.noise.VarianceNoise;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import org.jspecify.annotations.Nullable;

/** Rows in this machine's memory. */
public final class HeldRows implements Observations {
    /** Past this many weights, each curvature of a wide table is computed when it is asked for. */
    private static final int MOST_GATHERED = 1000;

    private final CrossProducts products;
    final List<RowBlock> blocks = new ArrayList<>();
    final Execution execution;
    private final List<String> notes;

    /** How the dispersion changes from row to row, if it does, and its slopes. */
    private final Optional<VarianceNoise> uneven;

    private final double[] slopes;

    /**
     * Reads a design once. Weights are no evidence of more rows, so they are scaled to sum to Kish's (Σw)²/Σw².
     *
     * @param weightColumn the role that weighs the rows, or null
     */
    public HeldRows(Design design, Response response, @Nullable String weightColumn, Execution execution) {
        this(design, response, weightColumn, false, null, execution);
    }

    /** Also takes whether the weights count rows, and the design's cross-products if they are known. */
    public HeldRows(
            Design design,
            Response response,
            @Nullable String weightColumn,
            boolean counts,
            @Nullable CrossProducts known,
            Execution execution) {
        List<Dataset> batches = new ArrayList<>();
        design.scan(execution, batch -> checked(batch, response), batches::add);
        Design held = Design.ofBatches(design.layout(), batches.size(), batches::get);
        this.execution = execution;
        this.uneven = Optional.empty();
        this.slopes = new double[0];
        this.products = known != null
                ? known
                : weightColumn == null
                        ? CrossProducts.of(held, execution)
                        : CrossProducts.weighted(held, weightColumn, execution);
        Supplier<DoubleStream> given = () -> batches.stream()
                .flatMapToDouble(
                        batch -> weightColumn == null ? DoubleStream.empty() : Arrays.stream(batch.role(weightColumn)));
        double mean = products.meanWeight();
        double sum = given.get().map(weight -> weight / mean).sum();
        double kept =
                sum / given.get().map(weight -> Math.pow(weight / mean, 2)).sum();
        this.notes = weightColumn == null || counts
                ? List.of()
                : List.of(note(sum * kept, mean > 1 && given.get().allMatch(weight -> weight == Math.rint(weight))));
        while (!batches.isEmpty()) {
            Dataset batch = batches.remove(0);
            double[] weights = weightColumn == null
                    ? null
                    : Dense.scale(batch.role(weightColumn).clone(), counts ? 1 : kept / mean);
            blocks.addAll(RowBlock.of(batch, products, response, weights));
        }
    }

    /** The spreads average 1, so that the dispersion is still that of a row of which nothing is known. */
    private HeldRows(HeldRows even, VarianceNoise form, double[] slopes) {
        this.products = even.products;
        this.execution = even.execution;
        this.notes = even.notes;
        this.uneven = Optional.of(form);
        this.slopes = slopes;
        double[] spreads = Arrays.stream(form.logWeights(slopes))
                .map(log -> Math.exp(-log))
                .toArray();
        Dense.scale(spreads, 1 / Vector.mean(spreads));
        int from = 0;
        for (RowBlock block : even.blocks) {
            blocks.add(new RowBlock(block, Arrays.copyOfRange(spreads, from, from + block.target.length)));
            from += block.target.length;
        }
    }

    /** Returns them under the rest of a noise, whose rows must be these, in the same order and with no weight of 0. */
    public Observations under(NoiseOfRows noise, int outputs) {
        HeldRows own = noise.inDispersion()
                .map(form -> new HeldRows(this, form, form.start()))
                .orElse(this);
        return noise.inLinks(outputs)
                .<Observations>map(effects -> new DependentRows(own, effects))
                .orElse(own);
    }

    @Override
    public List<Hyperparameter> hyperparameters() {
        return uneven.map(form -> form.hyperparameters(slopes)).orElse(List.of());
    }

    @Override
    public HeldRows with(double[] theta, Point near) {
        return uneven.map(form -> new HeldRows(this, form, theta)).orElse(this);
    }

    @Override
    public Map<String, Double> parameters() {
        return uneven.map(form -> form.describe(slopes, 1)).orElse(Map.of());
    }

    private static String note(double rows, boolean whole) {
        return String.format(
                        Locale.ROOT,
                        "The weights are taken as sampling weights, so the rows give the evidence of %,.0f equal ones.",
                        rows)
                + (whole ? " They are whole numbers: if each row stands for so many, use --noise counts:COL." : "");
    }

    /** Returns the batch, unless its target is no count where one is needed. */
    public static Dataset checked(Dataset batch, Response response) {
        double[] y = batch.target();
        for (int role : response.trials()) {
            String column = batch.layout().roles().get(role).column();
            double[] n = batch.role(column);
            for (int i = 0; i < y.length; i++) {
                if (y[i] < 0 || y[i] > n[i] || y[i] != Math.rint(y[i]) || n[i] != Math.rint(n[i])) {
                    throw new InvalidInputException(
                            "Data row %d: \"%s\" is %s and \"%s\" is %s, but --trials needs a whole number of successes out of at least as many trials. For a share, give its count as the target.",
                            batch.sourceRow(i) + 1,
                            batch.layout().target(),
                            Words.spelling(y[i]),
                            column,
                            Words.spelling(n[i]));
                }
            }
        }
        for (int i = 0; i < y.length; i++) {
            if (y[i] < 0 || y[i] != Math.rint(y[i])) {
                throw new InvalidInputException(
                        "Column \"%s\", data row %d: %s is not a count, which --family %s needs. For a rate, give the count, and the logarithm of its exposure as --offset.",
                        batch.layout().target(), batch.sourceRow(i) + 1, Words.spelling(y[i]), response.family());
            }
        }
        return batch;
    }

    @Override
    public CrossProducts products() {
        return products;
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    /** With more columns than rows, the products are computed when they are asked for. */
    @Override
    public CrossProducts products(Working working) {
        return products.layout().width() <= products.rows()
                ? Observations.super.products(working)
                : CrossProducts.weighted(
                        Dataset.join(
                                working.layout(),
                                blocks.stream().map(working::rows).toList()),
                        Working.WEIGHT,
                        execution);
    }

    @Override
    public double[] total(Summand summand, double workARow) {
        return sum(b -> summand.over(blocks.get(b)), workARow);
    }

    private double[] sum(IntFunction<double[]> ofBlock, double workARow) {
        if (blocks.size() == 1) {
            return ofBlock.apply(0);
        }
        double[][] total = new double[1][];
        execution.forWork(workARow * (double) products.rows()).forEach(blocks.size(), ofBlock, part -> {
            if (total[0] != null) {
                Dense.addScaled(part, 1, total[0], part.length);
            }
            total[0] = part;
        });
        return total[0];
    }

    @Override
    public Derivatives expand(Point point) {
        int[] all = products.layout().allColumns();
        return canGather(all.length * point.likelihood.outputs())
                ? point.derivatives(this, all)
                : along(
                        blocks.stream()
                                .map(block -> new RowBlock.Slopes(block, point))
                                .toList(),
                        all);
    }

    /** Returns whether derivatives along so many weights are worked out at once. */
    boolean canGather(int weights) {
        return weights <= MOST_GATHERED || (weights <= products.rows() && !products.isLazy());
    }

    /** Returns the derivatives along some columns, given each block's slopes. */
    Derivatives along(List<RowBlock.Slopes> slopes, int[] columns) {
        int outputs = slopes.get(0).gradient.length;
        int size = columns.length * outputs;
        if (canGather(size)) {
            return Derivatives.packed(
                    sum(b -> blocks.get(b).derivatives(slopes.get(b), columns), size * (size / 2.0)), size);
        }
        IntToDoubleFunction gradient = index -> {
            double sum = 0;
            for (int b = 0; b < blocks.size(); b++) {
                double[] x = blocks.get(b).columns[columns[index / outputs]];
                sum += Vector.dot(slopes.get(b).gradient[index % outputs], x, x.length);
            }
            return sum;
        };
        Matrix.Entries curvature = (i, j) -> {
            double sum = 0;
            for (int b = 0; b < blocks.size(); b++) {
                double[] weights = slopes.get(b).curvature[Dense.pair(i % outputs, j % outputs)];
                sum += blocks.get(b).product(columns[i / outputs], columns[j / outputs], weights);
            }
            return sum;
        };
        return new Derivatives(
                slopes.stream().mapToDouble(part -> part.value).sum(), gradient, curvature, Derivatives.Origin.LAZY);
    }
}
