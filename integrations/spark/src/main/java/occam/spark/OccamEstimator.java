package occam.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.family.Family;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;
import occam.pipeline.Selection;
import occam.pipeline.model.FeatureScore;
import occam.selection.SampleFindings;
import occam.selection.SamplingWeights;
import occam.selection.SelectOptions;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * What the stages share: one pass that reduces the rows to statistics, then a search of the subsets, which for classes
 * passes over the rows again.
 *
 * @param <E> the estimator's own type
 * @param <M> its model's
 */
public abstract class OccamEstimator<E extends OccamEstimator<E, M>, M extends OccamModel<M>> extends Estimator<M>
        implements OccamParams<E>, DefaultParamsWritable {
    private static final long serialVersionUID = 1L;

    private final String uid;

    OccamEstimator(String uid) {
        this.uid = uid;
        Settings.setDefaults(this);
    }

    abstract M newModel();

    /** Returns whether a label is fitted as classes, given the family that the options name and whether it looks like them. */
    abstract boolean fitsClasses(Optional<Family> named, boolean looksLikeClasses);

    abstract List<StructField> outputs(StructType input);

    @Override
    public final String uid() {
        return uid;
    }

    @Override
    public E copy(ParamMap extra) {
        return defaultCopy(extra);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        Optional<Family> named = Settings.options(this).family();
        if (named.isPresent()
                && (fitsClasses(named, false)
                        ? !named.get().hasClasses() || named.get() == Family.ORDINAL
                        : named.get() != Family.GAUSSIAN)) {
            throw new InvalidInputException(
                    "%s cannot fit family=%s. On Spark, OccamRegressor is gaussian, OccamClassifier binomial or multinomial, and OccamSelector any of those.",
                    getClass().getSimpleName(), named.get());
        }
        Settings.dropsMissing(this);
        Settings.searchOn(this);
        Columns.vector(schema, getFeaturesCol());
        Columns.number(schema, getLabelCol());
        if (!getWeightCol().isEmpty()) {
            Columns.number(schema, getWeightCol());
        }
        return Columns.append(schema, outputs(schema), this);
    }

    @Override
    public M fit(Dataset<?> data) {
        transformSchema(data.schema());
        Gathering whole = new Gathering(data, this);
        SelectOptions options = Settings.options(this);
        boolean indexed = Attribute.fromStructField(Columns.number(data.schema(), getLabelCol()))
                .isNominal();
        List<String> warnings = new ArrayList<>();
        if (whole.layout.width() <= Statistics.MAX_WIDTH) {
            return fit(whole, options, indexed, warnings);
        }
        boolean classes = options.family().isEmpty() && fitsClasses(Optional.empty(), indexed);
        Narrowing.Found found = Narrowing.of(
                whole.rows, whole.slots, classes ? options.withFamily(Family.MULTINOMIAL) : options, warnings);
        Dataset<Row> narrow =
                found.narrowing().applied(data, Columns.vector(data.schema(), getFeaturesCol()), whole.slots);
        SelectOptions screened = options.withScreenedOut(options.screenedOut() + found.dropped());
        M model = fit(new Gathering(narrow, this), screened, indexed, warnings);
        IntStream slots = Arrays.stream(found.narrowing().slots());
        return Settings.set(
                model,
                model.slotsRead(),
                IntStream.concat(IntStream.of(whole.layout.width()), slots).toArray());
    }

    private M fit(Gathering gathering, SelectOptions asked, boolean indexed, List<String> warnings) {
        SelectOptions options = asked;
        options.always().forEach(gathering.layout::term); // a misspelling should not wait for the pass
        for (String column : getOneHotCols()) {
            options = options.withGroup(gathering.slots.oneHot(column, List.of(getOneHotCols())));
        }
        Gathering.Result read = gathering.run(warnings);
        JavaRDD<Row> rows = gathering.rows.javaRDD();
        Selection selection =
                fitsClasses(options.family(), indexed || read.labels().areZeroAndOne())
                        ? ClusterRows.select(rows, read, options, warnings)
                        : selectLine(rows, read, options, warnings);
        SampleFindings sampled = read.sample().findings(read, selection.response(), options);
        warnings.addAll(read.sample().warnings(sampled.decisions()));
        warnings.addAll(selection.warnings());
        warnings.forEach(warning -> log().warn(warning));
        M model = newModel();
        List<FeatureScore> scores = selection.model().scores().stream()
                .map(score -> score.withAlone(sampled.alone().get(score.name())))
                .toList();
        model.setFitted(
                selection.model().withScores(scores),
                new TrainingSummary(selection, read.statistics(), read.dropped(), warnings));
        Settings.set(model, model.unseenSigns(), UnseenLevels.signs(gathering.slots, read.statistics()));
        return copyValues(model.setParent(this), ParamMap.empty());
    }

    private Selection selectLine(
            JavaRDD<Row> rows, Gathering.Result read, SelectOptions options, List<String> warnings) {
        Statistics sums = read.statistics();
        Optional<SamplingWeights> sampling = read.sample().sampling(sums.layout(), options);
        sampling.map(SamplingWeights::reason).ifPresent(warnings::add);
        CrossProducts counted = sampling.map(weights -> weights.counted(sums)).orElse(sums);
        return SparkShards.select(
                JavaSparkContext.fromSparkContext(rows.context()), sums, counted, options, Settings.searchOn(this));
    }

    private <T> E with(Param<T> param, T value) {
        return Settings.set(this, param, value);
    }

    /** Sets {@link #labelCol}. */
    public E setLabelCol(String name) {
        return with(labelCol(), name);
    }

    /** Sets {@link #weightCol}. */
    public E setWeightCol(String name) {
        return with(weightCol(), name);
    }

    /** Sets {@link #oneHotCols}. */
    public E setOneHotCols(String... names) {
        return with(oneHotCols(), names.clone());
    }

    /** Sets {@link #g}. */
    public E setG(String choice) {
        return with(g(), choice);
    }

    /** Sets {@link #modelPrior}. */
    public E setModelPrior(String prior) {
        return with(modelPrior(), prior);
    }

    /** Sets {@link #always}. */
    public E setAlways(String... features) {
        return with(always(), features.clone());
    }

    /** Sets {@link #maxSize}. */
    public E setMaxSize(int features) {
        return with(maxSize(), features);
    }

    /** Sets {@link #fitIntercept}. */
    public E setFitIntercept(boolean intercept) {
        return with(fitIntercept(), intercept);
    }

    /** Sets {@link #search}. */
    public E setSearch(String method) {
        return with(search(), method);
    }

    /** Sets {@link #searchOn}. */
    public E setSearchOn(String place) {
        return with(searchOn(), place);
    }

    /** Sets {@link #tolerance}. */
    public E setTolerance(double error) {
        return with(tolerance(), error);
    }

    /** Sets {@link #seed}. */
    public E setSeed(long value) {
        return with(seed(), value);
    }

    /** Sets {@link #options}. */
    public E setOptions(String... pairs) {
        return with(options(), pairs.clone());
    }
}
