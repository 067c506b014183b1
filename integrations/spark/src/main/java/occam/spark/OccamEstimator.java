package occam.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.family.Family;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;
import occam.pipeline.Selection;
import occam.pipeline.model.FeatureScore;
import occam.selection.SampleFindings;
import occam.selection.SamplingWeights;
import occam.selection.SelectOptions;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * What the stages share: one pass that reduces the rows to statistics, then a search of the subsets, which for classes
 * passes over the rows again.
 *
 * @param <E> the estimator's own type
 * @param <M> its model's
 */
public abstract class OccamEstimator<E extends OccamEstimator<E, M>, M extends OccamModel<M>> extends Estimator<M>
        implements OccamParams, DefaultParamsWritable {
    private static final long serialVersionUID = 1L;

    private final String uid;

    OccamEstimator(String uid) {
        this.uid = uid;
        Settings.setDefaults(this);
    }

    abstract M newModel();

    /** Returns whether a label is fitted as classes, given the family that the options name and whether it looks like them. */
    abstract boolean fitsClasses(Optional<Family> named, boolean looksLikeClasses);

    abstract StructType addOutputs(StructType schema);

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
        return Columns.appendUnseen(addOutputs(schema), this);
    }

    @Override
    public M fit(Dataset<?> data) {
        transformSchema(data.schema());
        Gathering whole = new Gathering(data, this);
        SelectOptions options = Settings.options(this);
        boolean indexed = Attribute.fromStructField(Columns.number(data.schema(), getLabelCol()))
                .isNominal();
        if (whole.layout.width() <= Statistics.MAX_WIDTH) {
            return fit(data, whole, options, indexed, List.of());
        }
        Narrowing.Found found = Narrowing.of(
                whole.rows,
                whole.slots,
                options.family().isEmpty() && fitsClasses(Optional.empty(), indexed)
                        ? options.withFamily(Family.MULTINOMIAL)
                        : options);
        Dataset<Row> narrow =
                found.narrowing().applied(data, Columns.vector(data.schema(), getFeaturesCol()), whole.slots);
        M model = fit(
                narrow,
                new Gathering(narrow, this),
                options.withScreenedOut(options.screenedOut() + found.dropped()),
                indexed,
                found.warnings());
        return model.with(
                model.slotsRead(),
                IntStream.concat(
                                IntStream.of(whole.layout.width()),
                                Arrays.stream(found.narrowing().slots()))
                        .toArray());
    }

    private M fit(Dataset<?> data, Gathering gathering, SelectOptions asked, boolean indexed, List<String> notes) {
        SelectOptions options = asked;
        options.always().forEach(gathering.layout::term); // a misspelling should not wait for the pass
        for (String column : getOneHotCols()) {
            options = options.withGroup(gathering.slots.oneHot(column, List.of(getOneHotCols())));
        }
        Gathering.Result read = gathering.run();
        JavaSparkContext context =
                JavaSparkContext.fromSparkContext(data.sparkSession().sparkContext());
        List<String> warnings = new ArrayList<>(notes);
        warnings.addAll(read.warnings());
        Selection selection =
                fitsClasses(options.family(), indexed || read.labels().areZeroAndOne())
                        ? ClusterRows.select(gathering.rows.javaRDD(), read, options, warnings)
                        : SparkShards.select(
                                context,
                                read.statistics(),
                                counted(read, gathering.layout, options, warnings),
                                options,
                                Settings.searchOn(this));
        SampleFindings sampled = read.sample().findings(read, gathering.layout, selection.response(), options);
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
        model.with(model.unseenSigns(), UnseenLevels.signs(gathering.slots, read.statistics()));
        return copyValues(model.setParent(this), ParamMap.empty());
    }

    private static CrossProducts counted(
            Gathering.Result read, Layout layout, SelectOptions options, List<String> warnings) {
        Optional<SamplingWeights> sampling = read.sample().sampling(layout, options);
        sampling.map(SamplingWeights::reason).ifPresent(warnings::add);
        return sampling.map(weights -> weights.counted(read.statistics())).orElse(read.statistics());
    }

    @SuppressWarnings("unchecked") // E is this class's own type
    final <T> E with(Param<T> param, T value) {
        return (E) set(param, value);
    }

    /** Sets {@link #featuresCol}. */
    public E setFeaturesCol(String name) {
        return with(featuresCol(), name);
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

    /** Sets {@link #missing}. */
    public E setMissing(String rule) {
        return with(missing(), rule);
    }

    /** Sets {@link #unseenCol}. */
    public E setUnseenCol(String name) {
        return with(unseenCol(), name);
    }

    /** Sets {@link #strict}. */
    public E setStrict(boolean refuses) {
        return with(strict(), refuses);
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
