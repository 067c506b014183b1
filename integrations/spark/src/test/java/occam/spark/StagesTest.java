package occam.spark;

import static occam.integrations.Numbers.assertSameProbabilities;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.probability.Distribution;
import occam.integrations.Manual;
import occam.integrations.Numbers;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.apache.spark.SparkConf;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.BinaryAttribute;
import org.apache.spark.ml.feature.OneHotEncoder;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.reflect.ClassTag;

class StagesTest {
    private static final Numbers DIABETES = Numbers.diabetes();

    private static List<String> names(Dataset<Row> frame, String column) {
        return Stream.of(AttributeGroup.fromStructField(frame.schema().apply(column))
                        .attributes()
                        .get())
                .map(slot -> slot.name().get())
                .toList();
    }

    @Test
    void theSelectorKeepsTheBestModelWithItsNames() {
        Selection plain = DIABETES.select();
        OccamSelector selector = new OccamSelector().setOutputCol("kept");

        OccamSelectorModel model = selector.fit(Frames.of(DIABETES));
        Dataset<Row> output = model.transform(Frames.of(DIABETES));

        assertSameProbabilities(model.inclusion(), plain);
        assertThat(model.parent()).isSameAs(selector);
        assertThat(model.selectedFeatures()).containsExactly(1, 2, 3, 6, 8);
        assertThat(names(output, "kept")).isEqualTo(plain.selected());
        assertThat(output.schema()).isEqualTo(model.transformSchema(Frames.schema(DIABETES.names())));
        assertThat(output.first().<Vector>getAs("kept").toArray())
                .isEqualTo(plain.model().transformer().transform(DIABETES.x()[0]));
        assertThat(model.copy(new ParamMap().put(model.keep(), "top:2")).selected())
                .containsExactly("bmi", "s5");
        assertThat(model.selected()).isEqualTo(plain.selected());
    }

    @Test
    void everyParameterReachesTheSearch() {
        SelectOptions options = SelectOptions.DEFAULTS
                .with("g", "n")
                .with("model-prior", "uniform")
                .withAlways(List.of("age"))
                .withMaxSize(4)
                .withIntercept(false)
                .with("search", "exhaustive")
                .withTolerance(0.02)
                .withSeed(7)
                .withPriorInclusion("s6", 0.9);

        OccamSelectorModel model = new OccamSelector()
                .setG("n")
                .setModelPrior("uniform")
                .setAlways("age")
                .setMaxSize(4)
                .setFitIntercept(false)
                .setSearch("exhaustive")
                .setTolerance(0.02)
                .setSeed(7)
                .setOptions("prior-inclusion=s6=0.9")
                .fit(Frames.of(DIABETES));

        assertThat(model.summary().selection().average().options()).isEqualTo(options);
        assertSameProbabilities(model.inclusion(), DIABETES.select(options));
    }

    @Test
    void sparseVectorsWithoutMetadataStaySparseAndGainNames() {
        Numbers data = Numbers.sparse(400, 70, 0.05, 2);
        Dataset<Row> frame = Frames.of(Frames.rows(data), List.of()).withColumnRenamed("label", "y.raw");

        OccamSelectorModel model = new OccamSelector()
                .setLabelCol("y.raw")
                .setMaxSize(3)
                .setSearch("exhaustive")
                .setOutputCol("kept")
                .fit(frame);
        Dataset<Row> output = model.transform(frame);

        assertThat(model.summary().selection().topModels().get(0).logBayesFactor())
                .isCloseTo(
                        data.select(SelectOptions.DEFAULTS.withMaxSize(3).with("search", "exhaustive"))
                                .topModels()
                                .get(0)
                                .logBayesFactor(),
                        within(1e-8));
        assertThat(names(output, "kept")).containsExactly("features_0", "features_1", "features_2");
        assertThat(output.first().<Vector>getAs("kept"))
                .isInstanceOf(SparseVector.class)
                .isEqualTo(Vectors.dense(data.x()[0][0], data.x()[0][1], data.x()[0][2]));
    }

    @Test
    void whenNothingMattersThePipelinePredictsTheMean() {
        Random random = new Random(3);
        Numbers noise =
                new Numbers(DIABETES.names(), DIABETES.x(), random.doubles(442).toArray(), DIABETES.weights());
        Dataset<Row> kept =
                new OccamSelector().setOutputCol("kept").fit(Frames.of(noise)).transform(Frames.of(noise));

        Row first = new OccamRegressor()
                .setFeaturesCol("kept")
                .fit(kept)
                .transform(kept)
                .first();

        assertThat(first.<Vector>getAs("kept").size()).isZero();
        assertThat(first.<Double>getAs("prediction"))
                .isCloseTo(Arrays.stream(noise.y()).average().orElseThrow(), within(1e-12));
    }

    @Test
    void theRegressorForecastsAsThePlainModelDoes() {
        OccamRegressionModel model = new OccamRegressor()
                .setVarianceCol("variance")
                .setIntervalCol("interval")
                .setLevel(0.8)
                .fit(Frames.of(DIABETES));
        List<Row> rows = Frames.rows(DIABETES.rows(0, 2));
        double[] gap = DIABETES.x()[0].clone();
        gap[2] = Double.NaN;
        rows.add(RowFactory.create(Vectors.dense(gap), 1.0, 1.0));
        rows.add(RowFactory.create(null, 1.0, 1.0));

        List<Row> output = model.transform(Frames.of(rows, DIABETES.names()))
                .select("prediction", "variance", "interval.*")
                .collectAsList();

        for (int i = 0; i < 2; i++) {
            Distribution plain = DIABETES.modelOfSums().predict(DIABETES.x()[i]);
            double[] expected = {plain.mean(), plain.variance(), plain.quantile(0.1), plain.quantile(0.9)};
            for (int j = 0; j < expected.length; j++) {
                assertThat(output.get(i).getDouble(j)).isCloseTo(expected[j], within(1e-7));
            }
            Vector features = Vectors.dense(DIABETES.x()[i]);
            assertThat(model.predict(features)).isCloseTo(plain.mean(), within(1e-9));
            assertThat(model.intercept() + model.coefficients().dot(features)).isCloseTo(plain.mean(), within(1e-9));
        }
        assertThat(output.subList(2, 4)).containsOnly(RowFactory.create(null, null, null, null));
        assertThatThrownBy(() -> model.setMissing("fail")
                        .transform(Frames.of(rows.subList(2, 3), DIABETES.names()))
                        .collectAsList())
                .hasStackTraceContaining("a null or a NaN in \"bmi\"");
    }

    @Test
    void otherFeaturesOrAnotherOrderAreRefused() {
        OccamRegressionModel model = new OccamRegressor().fit(Frames.of(DIABETES));
        List<String> swapped = new ArrayList<>(DIABETES.names());
        Collections.swap(swapped, 1, 2);

        assertThatThrownBy(() -> model.transformSchema(Frames.schema(swapped)))
                .hasMessageContaining("holds \"bmi\", but held \"sex\"");
        assertThatThrownBy(() -> model.transformSchema(Frames.schema(List.of("a"))))
                .hasMessageContaining("1 features where 10");
        List<String> other = new ArrayList<>(DIABETES.names());
        other.set(2, "height");
        assertThatThrownBy(() -> model.transformSchema(Frames.schema(other)))
                .hasMessageContaining("holds \"height\", but held \"bmi\"");
        assertThat(model.transformSchema(Frames.schema(List.of())).fieldNames()).contains("prediction");
    }

    @Test
    void aPipelineTrainedWithoutNamesTakesAnyNames() {
        PipelineModel model = new Pipeline()
                .setStages(new PipelineStage[] {
                    new OccamSelector().setOutputCol("kept"), new OccamRegressor().setFeaturesCol("kept")
                })
                .fit(Frames.of(Frames.rows(DIABETES), List.of()));

        assertThat(model.transformSchema(Frames.schema(DIABETES.names())).fieldNames())
                .contains("prediction");
    }

    @Test
    void modelsSurviveKryo() {
        SerializerInstance kryo = new KryoSerializer(new SparkConf()).newInstance();
        ClassTag<Object> any = ClassTag.Any();
        Dataset<Row> frame = Frames.of(DIABETES);

        for (OccamModel<?> model : List.<OccamModel<?>>of(
                new OccamRegressor().setVarianceCol("variance").fit(frame),
                new OccamSelector().setKeep("top:2").fit(frame))) {
            OccamModel<?> back = (OccamModel<?>) kryo.deserialize(kryo.serialize(model, any), any);

            assertThat(back.transform(frame).first())
                    .isEqualTo(model.transform(frame).first());
        }
    }

    /** Spark shows an unseen label as a spare code, as no 1 at all, or as a 1 in a spare slot. */
    @ParameterizedTest
    @CsvSource({"code, true", "hot, true", "hot, false"})
    void anUnseenLevelIsFlaggedOrRefused(String column, boolean dropLast, @TempDir Path folder) throws IOException {
        Random random = new Random(4);
        List<Row> rows = IntStream.range(0, 100)
                .mapToObj(i -> RowFactory.create(
                        i % 3 == 0 ? "yes" : "no", random.nextGaussian(), (i % 3 == 0 ? 9 : 0) + random.nextGaussian()))
                .toList();
        StructType schema = StructType.fromDDL("smoker string, age double, label double");
        Dataset<Row> training = Frames.local().createDataFrame(rows, schema);
        PipelineModel encoder = new Pipeline()
                .setStages(new PipelineStage[] {
                    new StringIndexer()
                            .setInputCol("smoker")
                            .setOutputCol("code")
                            .setHandleInvalid("keep"),
                    new OneHotEncoder().setInputCol("code").setOutputCol("hot").setDropLast(dropLast),
                    new VectorAssembler()
                            .setInputCols(new String[] {"age", column})
                            .setOutputCol("features")
                })
                .fit(training);
        Dataset<Row> later = encoder.transform(Frames.local()
                .createDataFrame(List.of(rows.get(0), rows.get(1), RowFactory.create("Y", 0.0, 0.0)), schema));
        String path = folder.resolve("model").toString();
        new OccamRegressor()
                .setUnseenCol("unseen")
                .fit(encoder.transform(training))
                .save(path);
        OccamRegressionModel regressor = OccamRegressionModel.load(path);
        OccamSelectorModel selector =
                new OccamSelector().setUnseenCol("unseen").setKeep("top:1").fit(encoder.transform(training));
        Vector odd = later.collectAsList().get(2).getAs("features");

        assertThat(selector.selected()).singleElement().asString().startsWith(column);
        for (OccamModel<?> model : List.<OccamModel<?>>of(regressor, selector)) {
            assertThat(model.transform(later).schema()).isEqualTo(model.transformSchema(later.schema()));
            assertThat(model.transform(later).collectAsList())
                    .map(row -> row.<Boolean>getAs("unseen"))
                    .containsExactly(false, false, true);
            assertThat(model.unseen(odd)).isNotEmpty().allMatch(name -> name.startsWith(column));
            assertThatThrownBy(() -> model.setStrict(true).transform(later).collectAsList())
                    .hasStackTraceContaining("training did not see");
        }
        assertThatThrownBy(() -> regressor.predict(odd)).hasMessageContaining("training did not see");
    }

    @Test
    void mistakesShowInTheSchemaBeforeAnyRowIsRead() {
        StructType schema = Frames.schema(DIABETES.names());
        Object[][] mistakes = {
            {new OccamSelector().setLabelCol("lable"), "Did you mean \"label\""},
            {new OccamSelector().setFeaturesCol("label"), "VectorAssembler"},
            {new OccamSelector().setWeightCol("features"), "must hold numbers"},
            {new OccamSelector().setOutputCol("Label"), "already exists"},
            {new OccamSelector().setKeep("most"), "most"},
            {new OccamSelector().setSearchOn("cluster"), "executors"},
            {new OccamSelector().setMissing("impute"), "Imputer"},
            {new OccamSelector().setOptions("seed=3"), "the parameter seed"},
            {new OccamSelector().setOptions("noise=robust"), "not available"},
            {new OccamRegressor().setVarianceCol("prediction"), "already exists"},
            {new OccamRegressor().setLevel(95), "level"}
        };
        for (Object[] mistake : mistakes) {
            assertThatThrownBy(() -> ((PipelineStage) mistake[0]).transformSchema(schema))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining((String) mistake[1]);
        }
    }

    @Test
    void aOneHotColumnEntersWholeAndBareCodesAreWarnedOf() {
        Random random = new Random(4);
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            rows.add(RowFactory.create(
                    "abcd".substring(i % 4, i % 4 + 1),
                    random.nextGaussian(),
                    (i % 4 == 0 ? 3 : 0) + random.nextGaussian()));
        }
        Dataset<Row> frame =
                Frames.local().createDataFrame(rows, StructType.fromDDL("site string, hot_days double, label double"));
        PipelineStage[] stages = {
            new StringIndexer().setInputCol("site").setOutputCol("code").setStringOrderType("alphabetAsc"),
            new OneHotEncoder().setInputCol("code").setOutputCol("hot"),
            new VectorAssembler()
                    .setInputCols(new String[] {"hot", "hot_days", "code"})
                    .setOutputCol("features"),
            new OccamSelector().setOneHotCols("hot")
        };

        OccamSelectorModel model =
                (OccamSelectorModel) new Pipeline().setStages(stages).fit(frame).stages()[3];

        assertThat(model.selected()).containsExactly("hot_a", "hot_b", "hot_c");
        assertThat(model.summary().warnings()).anyMatch(warning -> warning.contains("\"code\" holds category codes"));
    }

    @Test
    void oneHotColumnsWithACommonPrefixStayApart() {
        Attribute[] attributes = Stream.of("site_a", "site_b", "site_type_x", "site_type_y")
                .map(BinaryAttribute.defaultAttr()::withName)
                .toArray(Attribute[]::new);
        Slots slots = new Slots(new AttributeGroup("features", attributes).toStructField(), 4);
        List<String> columns = List.of("site", "site_type");

        assertThat(slots.oneHot("site", columns)).containsExactly("site_a", "site_b");
        assertThat(slots.oneHot("site_type", columns)).containsExactly("site_type_x", "site_type_y");
    }

    @Test
    void aLabelThatWasAssembledWithTheFeaturesIsRefused() {
        Dataset<Row> frame = Frames.of(DIABETES).withColumnRenamed("label", "bmi");

        assertThatThrownBy(() -> new OccamSelector().setLabelCol("bmi").fit(frame))
                .hasMessageContaining("\"bmi\" is also among the features");
    }

    @Test
    void pipelinesAndTheirModelsAreSavedAndLoaded(@TempDir Path folder) throws IOException {
        String estimators = folder.resolve("estimators").toString();
        String models = folder.resolve("models").toString();
        Dataset<Row> frame = Frames.of(DIABETES);
        new Pipeline()
                .setStages(new PipelineStage[] {
                    new OccamSelector()
                            .setKeep("top:4")
                            .setAlways("age")
                            .setSeed(5)
                            .setOutputCol("kept"),
                    new OccamRegressor().setFeaturesCol("kept").setVarianceCol("variance")
                })
                .save(estimators);

        PipelineModel fitted = Pipeline.load(estimators).fit(frame);
        fitted.save(models);
        PipelineModel loaded = PipelineModel.load(models);

        OccamSelectorModel selector = (OccamSelectorModel) loaded.stages()[0];
        assertThat(selector.selected()).containsExactly("age", "bmi", "bp", "s5");
        assertThat(selector.hasSummary()).isFalse();
        assertThat(selector.getOrDefault(selector.seed())).isEqualTo(5L);
        assertThat(loaded.transform(frame).first())
                .isEqualTo(fitted.transform(frame).first());
        assertThat(Wire.read(Wire.write(selector), OccamSelectorModel.class).inclusion())
                .isEqualTo(selector.inclusion());
        assertThatThrownBy(() -> OccamRegressionModel.load(models + "/stages/0_" + selector.uid()))
                .hasMessageContaining("OccamSelectorModel");
    }

    /** The page also runs a CrossValidator and reads Parquet. */
    @Test
    void theManualRuns(@TempDir Path build) throws Exception {
        Frames.local();
        Manual.run("spark.md", build);
    }
}
