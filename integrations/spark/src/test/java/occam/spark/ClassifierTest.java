package occam.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import occam.core.family.ClassForecast;
import occam.core.family.Family;
import occam.integrations.Numbers;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassifierTest {
    private static final Numbers DIABETES = Numbers.diabetes().rows(0, 200);

    @ParameterizedTest
    @CsvSource({"2, binomial, 1", "2, binomial, 4", "3, multinomial, 0"})
    void tensOfJobsGiveTheLocalResult(int classes, String family, int weightScale) {
        Numbers coded = DIABETES.classes(classes);
        // Quarters are relative weights, and whole numbers count rows.
        Numbers data = weightScale == 0
                ? coded
                : new Numbers(
                        coded.names(),
                        coded.x(),
                        coded.y(),
                        Arrays.stream(coded.weighted().weights())
                                .map(weight -> weight * weightScale)
                                .toArray());
        List<Row> rows = new ArrayList<>(Frames.rows(data));
        rows.add(RowFactory.create(null, 1.0, 1.0));
        rows.add(RowFactory.create(Vectors.dense(data.x()[0]), 7.0, 0.0));
        rows.add(RowFactory.create(Vectors.dense(data.x()[0]), Double.NaN, 1.0));
        Dataset<Row> frame = Frames.of(Frames.local(), rows, data.names(), 3);
        Selection plain = data.select(SelectOptions.DEFAULTS.with("family", family));
        var context = Frames.context(Frames.local());
        String group = family + weightScale;

        context.setJobGroup(group, "fit");
        OccamClassificationModel model =
                new OccamClassifier().setWeightCol("weight").fit(frame);
        context.clearJobGroup();

        assertThat(context.statusTracker().getJobIdsForGroup(group)).hasSizeBetween(10, 50);
        assertThat(context.getPersistentRDDs()).isEmpty();
        Numbers.assertSameProbabilities(model.inclusion(), plain);
        assertThat(model.summary().droppedRows()).isEqualTo(2);
        List<Row> scored = model.transform(frame)
                .select("probability", "prediction", "rawPrediction")
                .collectAsList();
        assertThat(scored.get(data.y().length).isNullAt(1)).isTrue();
        for (int i = 0; i < 20; i++) {
            ClassForecast expected = (ClassForecast) plain.model().predict(data.x()[i]);
            assertThat(((Vector) scored.get(i).get(0)).toArray())
                    .containsExactly(expected.probabilities().toArray(), within(1e-6));
            assertThat(scored.get(i).getDouble(1)).isEqualTo(expected.mode());
            assertThat(((Vector) scored.get(i).get(2)).apply(1)).isCloseTo(expected.logDensity(1), within(1e-5));
        }
    }

    @Test
    void aSavedModelPredictsTheSameAndAnAbsentCodeHasNoProbability(@TempDir Path folder) throws Exception {
        Numbers coded = DIABETES.classes(2);
        Numbers data = new Numbers(
                coded.names(),
                coded.x(),
                Arrays.stream(coded.y()).map(y -> 2 * y).toArray(),
                coded.weights());
        // The filter leaves one partition empty.
        Dataset<Row> frame = Frames.of(data).union(Frames.of(data).coalesce(1).where("label > 5"));
        new OccamClassifier()
                .setProbabilityCol("p")
                .setMaxSize(2)
                .save(folder.resolve("stage").toString());
        OccamClassificationModel model =
                OccamClassifier.load(folder.resolve("stage").toString()).fit(frame);
        model.save(folder.resolve("model").toString());
        OccamClassificationModel loaded =
                OccamClassificationModel.load(folder.resolve("model").toString());

        Vector row = Vectors.dense(data.x()[0]);
        assertThat(loaded.numClasses()).isEqualTo(3);
        assertThat(loaded.predictProbability(row))
                .isEqualTo(model.predictProbability(row))
                .isEqualTo(loaded.transform(frame).select("p").first().get(0));
        assertThat(loaded.predictProbability(row).apply(1)).isZero();
        assertThat(loaded.predict(row)).isEqualTo(2);
    }

    @Test
    void theSelectorTakesZerosAndOnesOrIndexedLabelsAsClasses() {
        Dataset<Row> flags = Frames.of(DIABETES.classes(2));
        Dataset<Row> indexed = new StringIndexer()
                .setInputCol("label")
                .setOutputCol("code")
                .fit(Frames.of(DIABETES.classes(3)))
                .transform(Frames.of(DIABETES.classes(3)));

        Numbers.assertSameProbabilities(
                new OccamSelector().fit(flags).inclusion(), DIABETES.classes(2).select());
        assertThat(new OccamSelector()
                        .setLabelCol("code")
                        .setMaxSize(2)
                        .fit(indexed)
                        .summary()
                        .selection()
                        .family())
                .isEqualTo(Family.MULTINOMIAL);
        assertThat(new OccamSelector().fit(indexed).model().response()).isEmpty();
        assertThat(new OccamSelector()
                        .setOptions("family=gaussian")
                        .fit(flags)
                        .model()
                        .response())
                .isEmpty();
        assertThat(new OccamRegressor().fit(flags).model().response()).isEmpty();
    }

    /** How many times the one partition of a changing frame has been computed. */
    private static final AtomicInteger READINGS = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(strings = {"twice", "none", "class", "feature", "shuffled", "weight"})
    void rowsThatChangeBetweenPassesAreRefused(String change) {
        List<Row> first = Frames.rows(DIABETES.classes(2));
        List<Row> later = new ArrayList<>(first);
        Row row = first.get(0);
        switch (change) {
            case "twice" -> later.addAll(first);
            case "none" -> later.clear();
            case "class" -> later.set(0, RowFactory.create(row.get(0), 2.0, 1.0));
            case "feature" -> later.set(0, RowFactory.create(first.get(1).get(0), row.get(1), 1.0));
            case "weight" -> later.set(0, RowFactory.create(row.get(0), row.get(1), 2.0));
            default -> {
                for (int i = 0; i < first.size(); i++) {
                    later.set(
                            i,
                            RowFactory.create(
                                    first.get(i).get(0),
                                    first.get((i + 1) % first.size()).get(1),
                                    1.0));
                }
            }
        }
        READINGS.set(0);
        Dataset<Row> frame = Frames.local()
                .createDataFrame(
                        Frames.context(Frames.local())
                                .parallelize(List.of(0), 1)
                                .flatMap(any -> (READINGS.getAndIncrement() == 0 ? first : later).iterator()),
                        Frames.schema(DIABETES.names()));

        assertThatThrownBy(() -> new OccamClassifier().setWeightCol("weight").fit(frame))
                .hasMessageContainingAll("other rows", "(" + later.size() + " usable ones, after 200", "checkpoint()");
    }

    @Test
    void aDeclaredClassThatTrainingLacksSuitsSparksOwnStages(@TempDir Path folder) throws Exception {
        Dataset<Row> all = Frames.of(DIABETES.classes(3))
                .withMetadata(
                        "label", NominalAttribute.defaultAttr().withNumValues(3).toMetadata());
        new OccamClassifier()
                .setMaxSize(1)
                .setThresholds(0.2, 0.8, 0)
                .fit(all.where("label < 2"))
                .save(folder.resolve("m").toString());
        OccamClassificationModel model =
                OccamClassificationModel.load(folder.resolve("m").toString());
        Dataset<Row> scored = new VectorAssembler()
                .setInputCols(new String[] {"probability", "rawPrediction", "prediction"})
                .setOutputCol("stacked")
                .setHandleInvalid("skip")
                .transform(model.transform(all));

        double loss = 0;
        for (Row row :
                scored.select("label", "probability", "prediction", "features").collectAsList()) {
            Vector p = row.getAs(1);
            loss -= Math.log(Math.max(1e-15, p.apply((int) row.getDouble(0)))) / 200; // the evaluator's floor
            assertThat(row.getDouble(2)).isEqualTo(p.apply(1) > 0.8 ? 1 : 0).isEqualTo(model.predict(row.getAs(3)));
        }
        assertThat(new MulticlassClassificationEvaluator()
                        .setMetricName("logLoss")
                        .evaluate(scored))
                .isCloseTo(loss, within(1e-9));
        assertThat(AttributeGroup.fromStructField(scored.schema().apply("stacked"))
                        .size())
                .isEqualTo(7);
        assertThat(scored.select("prediction").distinct().count()).isEqualTo(2);
        assertThatThrownBy(() -> model.setThresholds(0.5, 0.5).transform(all))
                .hasMessageContaining("2 values for 3 classes");
        assertThatThrownBy(() -> model.setThresholds(0, 0, 1).transform(all)).hasMessageContaining("one may be 0");
    }

    @Test
    void whatIsNoClassIsRefused() {
        Dataset<Row> numbers = Frames.of(DIABETES);

        assertThatThrownBy(() -> new OccamClassifier().fit(numbers)).hasMessageContaining("StringIndexer");
        assertThatThrownBy(() -> new OccamClassifier().setFitIntercept(false).fit(Frames.of(DIABETES.classes(2))))
                .hasMessageContaining("makes no sense");
        assertThatThrownBy(() ->
                        new OccamClassifier().setOptions("family=gaussian").fit(numbers))
                .hasMessageContaining("cannot fit");
        assertThatThrownBy(
                        () -> new OccamSelector().setOptions("family=poisson").fit(numbers))
                .hasMessageContaining("cannot fit");
        assertThatThrownBy(
                        () -> new OccamRegressor().setOptions("family=binomial").fit(numbers))
                .hasMessageContaining("cannot fit");
    }
}
