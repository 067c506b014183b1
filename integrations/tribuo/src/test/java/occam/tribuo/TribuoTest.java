package occam.tribuo;

import static occam.integrations.Numbers.assertSameProbabilities;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.oracle.labs.mlrg.olcut.config.ConfigurationManager;
import com.oracle.labs.mlrg.olcut.provenance.ObjectProvenance;
import com.oracle.labs.mlrg.olcut.provenance.ProvenanceUtil;
import com.oracle.labs.mlrg.olcut.util.Pair;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.fit.Noise;
import occam.core.predict.AverageLine;
import occam.core.probability.Distribution;
import occam.integrations.Manual;
import occam.integrations.Numbers;
import occam.pipeline.Selection;
import occam.pipeline.model.Keep;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tribuo.Example;
import org.tribuo.Model;
import org.tribuo.MutableDataset;
import org.tribuo.SelectedFeatureSet;
import org.tribuo.dataset.DatasetView;
import org.tribuo.dataset.SelectedFeatureDataset;
import org.tribuo.ensemble.BaggingTrainer;
import org.tribuo.evaluation.CrossValidation;
import org.tribuo.hash.HashingTrainer;
import org.tribuo.hash.ModHashCodeHasher;
import org.tribuo.impl.ArrayExample;
import org.tribuo.protos.ProtoUtil;
import org.tribuo.protos.core.FeatureSetProto;
import org.tribuo.provenance.SimpleDataSourceProvenance;
import org.tribuo.regression.RegressionFactory;
import org.tribuo.regression.Regressor;
import org.tribuo.regression.ensemble.AveragingCombiner;
import org.tribuo.regression.evaluation.RegressionEvaluator;

class TribuoTest {
    private static final Numbers DIABETES = Numbers.diabetes();
    private static final MutableDataset<Regressor> DATASET = dataset(DIABETES);

    private static MutableDataset<Regressor> dataset(Numbers data) {
        return dataset(data, i -> new Regressor("y", data.y()[i]));
    }

    /** Zeros are left out, as Tribuo's sparse sources leave them. */
    private static MutableDataset<Regressor> dataset(Numbers data, IntFunction<Regressor> output) {
        RegressionFactory factory = new RegressionFactory();
        MutableDataset<Regressor> dataset =
                new MutableDataset<>(new SimpleDataSourceProvenance("test", factory), factory);
        for (int i = 0; i < data.y().length; i++) {
            ArrayExample<Regressor> example = new ArrayExample<>(output.apply(i), (float) data.weights()[i]);
            for (int j = 0; j < data.names().size(); j++) {
                if (data.x()[i][j] != 0) {
                    example.add(data.names().get(j), data.x()[i][j]);
                }
            }
            dataset.add(example);
        }
        return dataset;
    }

    private static Map<String, Double> scores(SelectedFeatureSet set) {
        Map<String, Double> scores = new HashMap<>();
        set.featureNames().forEach(name -> scores.put(name, set.featureScores().get(scores.size())));
        return scores;
    }

    private static Example<Regressor> example(String name, double value) {
        return new ArrayExample<>(RegressionFactory.UNKNOWN_REGRESSOR, new String[] {name}, new double[] {value});
    }

    /** A weak x, and a strong category as Tribuo's CSV sources spell it. */
    private static MutableDataset<Regressor> smokers() {
        Random random = new Random(1);
        double[][] x = new double[200][];
        Arrays.setAll(x, i -> new double[] {random.nextGaussian(), i % 2, 1 - i % 2});
        double[] y = Arrays.stream(x)
                .mapToDouble(row -> row[0] + 9 * row[1] + random.nextGaussian())
                .toArray();
        return dataset(new Numbers(
                List.of("x", "smoker@yes", "smoker@no"),
                x,
                y,
                Arrays.stream(y).map(any -> 1).toArray()));
    }

    @Test
    void aRankingPutsOneOfTwoOneHotColumnsFirstAndTheOtherLast() {
        assertThat(new OccamFeatureSelector(SelectOptions.DEFAULTS, Keep.ALL)
                        .select(smokers())
                        .featureNames())
                .map(name -> name.split("@", -1)[0])
                .containsExactly("smoker", "x", "smoker");
    }

    @Test
    void anUnseenLevelIsNamedAndAStrictModelRefusesIt() {
        OccamModel model = new OccamTrainer().train(smokers());
        Model<?> strict = Model.deserialize(model.strict().copy().serialize());
        Regressor unknown = RegressionFactory.UNKNOWN_REGRESSOR;
        var odd = new ArrayExample<>(unknown, new String[] {"x", "smoker@Y"}, new double[] {1, 1});
        var usual = new ArrayExample<>(unknown, new String[] {"x", "smoker@yes", "z"}, new double[] {1, 1, 0});

        assertThat(model.unseen(odd)).containsExactly("smoker@Y");
        assertThat(model.unseen(usual)).isEmpty();
        assertThat(model.predict(odd).getNumActiveFeatures()).isEqualTo(1);
        assertThatThrownBy(() -> ((OccamModel) strict).predict(odd)).hasMessageContaining("smoker@Y");
        assertThat(((OccamModel) strict).predict(usual).getOutput())
                .isEqualTo(model.predict(usual).getOutput());
    }

    @Test
    void selectsTheBestModelForASelectedFeatureDataset() {
        SelectedFeatureSet best = new OccamFeatureSelector().select(DATASET);
        SelectedFeatureSet ranking = new OccamFeatureSelector(SelectOptions.DEFAULTS, Keep.ALL).select(DATASET);

        assertSameProbabilities(scores(ranking), DIABETES.select());
        assertThat(best.featureNames()).containsExactly("bmi", "s5", "bp", "sex", "s3");
        assertThat(new SelectedFeatureDataset<>(DATASET, ranking, 2)
                        .getFeatureMap()
                        .keySet())
                .containsOnly("bmi", "s5");
        assertThat(ProtoUtil.<FeatureSetProto, SelectedFeatureSet>deserialize(best.serialize())
                        .featureNames())
                .isEqualTo(best.featureNames());
    }

    @ParameterizedTest(name = "{0} features, weighted: {1}, intercept: {2}")
    @CsvSource({"12, false, true", "12, true, true", "210, false, true", "210, true, true", "210, true, false"})
    void absentFeaturesAreZeroAndWeightsCount(int width, boolean weighted, boolean intercept) {
        Numbers unweighted = Numbers.sparse(400, width, 0.06, 1);
        Numbers data = weighted ? unweighted.weighted() : unweighted;
        SelectOptions options = SelectOptions.DEFAULTS
                .withMaxSize(2)
                .with("search", "exhaustive")
                .withIntercept(intercept);
        Selection plain = data.select(options);

        OccamModel model = new OccamTrainer(options).train(dataset(data));

        Map<String, Double> inclusion = new HashMap<>();
        model.getTopFeatures(-1).get("y").forEach(pair -> inclusion.put(pair.getA(), pair.getB()));
        assertSameProbabilities(inclusion, plain);
        Distribution expected = plain.model().predict(data.x()[5]);
        Regressor actual = model.predict(dataset(data).getExample(5)).getOutput();
        // The centre of the column near 10⁹ is held to 10⁻⁷.
        assertThat(actual.getValues()[0]).isCloseTo(expected.mean(), within(1e-6));
        assertThat(actual.getVariances()[0]).isCloseTo(expected.variance(), within(1e-6));
    }

    @Test
    void aViewCountsItsOwnRows() {
        MutableDataset<Regressor> partlyLabelled = dataset(
                DIABETES, i -> i < 100 ? RegressionFactory.UNKNOWN_REGRESSOR : new Regressor("y", DIABETES.y()[i]));
        DatasetView<Regressor> view =
                new DatasetView<>(partlyLabelled, IntStream.range(100, 300).toArray(), "some");

        assertSameProbabilities(
                new OccamFeatureSelector().selections(view).get("y").inclusion(),
                DIABETES.rows(100, 300).select());
    }

    @Test
    void shufflingDoesNotReorderASeries() {
        SelectOptions serial = SelectOptions.DEFAULTS.withNoise(Noise.AR1).withMaxSize(2);
        MutableDataset<Regressor> shuffled = dataset(DIABETES);
        shuffled.shuffle(true);

        assertSameProbabilities(
                scores(new OccamFeatureSelector(serial, Keep.ALL).select(shuffled)), DIABETES.select(serial));
    }

    @Test
    void featuresThatHashAlikeAreSummed() {
        ModHashCodeHasher hasher = new ModHashCodeHasher(3, "a salt for tests");
        List<String> buckets =
                DIABETES.names().stream().map(hasher::hash).distinct().toList();
        double[][] sums = new double[442][buckets.size()];
        for (int i = 0; i < 442; i++) {
            for (int j = 0; j < 10; j++) {
                sums[i][buckets.indexOf(hasher.hash(DIABETES.names().get(j)))] += DIABETES.x()[i][j];
            }
        }
        Selection plain = new Numbers(buckets, sums, DIABETES.y(), DIABETES.weights()).select();

        Model<Regressor> model = new HashingTrainer<>(new OccamTrainer(), hasher).train(DATASET);

        assertThat(model.predict(DATASET.getExample(0)).getOutput().getValues()[0])
                .isCloseTo(plain.model().predict(sums[0]).mean(), within(1e-9));
    }

    @Test
    void constantAndRepeatedFeaturesDoNotShiftTheOthers() {
        double[][] x = Arrays.stream(DIABETES.x())
                .map(row -> new double[] {7, 0.5, row[2], row[2], row[8]})
                .toArray(double[][]::new);
        Numbers data = new Numbers(List.of("a", "b", "bmi", "bmi2", "s5"), x, DIABETES.y(), DIABETES.weights());
        Example<Regressor> example = dataset(data).getExample(0);

        OccamModel model = new OccamTrainer().train(dataset(data));

        assertThat(model.forecast(example).get("y").mean())
                .isCloseTo(data.select().model().predict(x[0]).mean(), within(1e-9));
        assertThat(model.getExcuse(example).orElseThrow().excuse("y"))
                .extracting(Pair::getA)
                .contains("s5")
                .doesNotContain("a", "b");
    }

    @Test
    void crossValidationAndTheEvaluatorAcceptTheTrainer() {
        var folds = new CrossValidation<>(new OccamTrainer(), DATASET, new RegressionEvaluator(), 3, 1).evaluate();

        // Least squares on all ten features explains about half the variance.
        assertThat(folds)
                .hasSize(3)
                .allSatisfy(fold -> assertThat(fold.getA().averageR2()).isBetween(0.3, 0.65));
    }

    @Test
    void otherNoiseAppliesUnlessTheExamplesAreWeighted() {
        SelectOptions robust = SelectOptions.DEFAULTS.withNoise(Noise.ROBUST).withMaxSize(2);
        OccamFeatureSelector selector = new OccamFeatureSelector(robust, Keep.ALL);

        assertSameProbabilities(scores(selector.select(DATASET)), DIABETES.select(robust));
        assertThatThrownBy(() -> selector.select(dataset(DIABETES.weighted())))
                .hasMessageContaining("Drop one of the two");
    }

    @Test
    void eachDimensionHasItsOwnModelEvenIfItIsNamedAsAFeatureIs() {
        double[] second = new Random(1).doubles(442).toArray();
        Arrays.setAll(second, i -> DIABETES.x()[i][0] + 20 * second[i]);
        MutableDataset<Regressor> both = dataset(
                DIABETES, i -> new Regressor(new String[] {"y", "age"}, new double[] {DIABETES.y()[i], second[i]}));

        Regressor output =
                new OccamTrainer().train(both).predict(both.getExample(0)).getOutput();

        assertThat(new OccamFeatureSelector().select(both).featureNames())
                .containsOnly("age", "bmi", "s5", "bp", "sex", "s3");
        assertThat(output.getDimension("y").orElseThrow().getValue())
                .isCloseTo(
                        DIABETES.byName()
                                .select()
                                .model()
                                .predict(DIABETES.byName().x()[0])
                                .mean(),
                        within(1e-9));
        assertThat(output.getDimension("age").orElseThrow().getValue()).isCloseTo(DIABETES.x()[0][0] + 10, within(2.0));
    }

    @Test
    void anExcuseAddsUpToThePrediction() {
        OccamModel model = new OccamTrainer().train(DATASET);
        Example<Regressor> example = DATASET.getExample(3);
        double intercept = AverageLine.of(model.models().get("y").predictor())
                .orElseThrow()
                .intercept();

        double sum = model.getExcuse(example).orElseThrow().excuse("y").stream()
                .mapToDouble(Pair::getB)
                .sum();

        assertThat(intercept + sum).isCloseTo(model.forecast(example).get("y").mean(), within(1e-9));
        assertThat(model.getActiveFeatures().get("y")).contains("bmi");
        assertThat(model.getTopFeatures(1).get("y")).extracting(Pair::getA).containsExactly("bmi");
    }

    @Test
    void modelsSurviveProtobufJavaSerializationAndCopying(@TempDir Path folder) throws Exception {
        OccamModel model = new OccamTrainer().train(DATASET);
        model.serializeToFile(folder.resolve("model"));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(model);
        }
        Model<?> streamed =
                (Model<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        for (Model<?> again : List.of(Model.deserializeFromFile(folder.resolve("model")), streamed, model.copy())) {
            Regressor output = again.castModel(Regressor.class)
                    .predict(DATASET.getExample(7))
                    .getOutput();
            assertThat(output.getSerializableForm(true))
                    .isEqualTo(model.predict(DATASET.getExample(7)).getOutput().getSerializableForm(true));
            assertThat(again.getProvenance()).isEqualTo(model.getProvenance());
        }
        assertThatThrownBy(() -> Model.deserialize(
                        model.serialize().toBuilder().setVersion(1).build()))
                .hasStackTraceContaining("Upgrade Occam");
    }

    @Test
    void provenanceRebuildsTheTrainerAndTheSelector() {
        SelectOptions options = SelectOptions.DEFAULTS
                .with("model-prior", "bernoulli:0.2")
                .withMaxSize(3)
                .withSeed(9)
                .withAlways(List.of("town@Paris, Texas"));

        assertThat(((OccamTrainer) rebuilt(new OccamTrainer(options).getProvenance()))
                        .options()
                        .always())
                .containsExactly("town@Paris, Texas");
        for (Object made : List.of(
                new OccamTrainer(options),
                new OccamTrainer(),
                new OccamFeatureSelector(options, Keep.ALL.withTop(2)))) {
            assertThat(rebuilt(
                            made instanceof OccamTrainer trainer
                                    ? trainer.getProvenance()
                                    : ((OccamFeatureSelector) made).getProvenance()))
                    .hasToString(made.toString());
        }
    }

    private static Object rebuilt(ObjectProvenance provenance) {
        var configuration = ProvenanceUtil.extractConfiguration(provenance);
        ConfigurationManager manager = new ConfigurationManager();
        manager.addConfiguration(configuration);
        return manager.lookup(configuration.get(0).getName());
    }

    @Test
    void countsInvocationsAndServesInAnEnsemble() {
        OccamTrainer trainer = new OccamTrainer(SelectOptions.DEFAULTS.withMaxSize(2));

        Model<Regressor> bagged = new BaggingTrainer<>(trainer, new AveragingCombiner(), 3, 1).train(DATASET);

        assertThat(trainer.getInvocationCount()).isEqualTo(3);
        assertThat(trainer.train(DATASET, Map.of(), 7)
                        .getProvenance()
                        .getTrainerProvenance()
                        .getInstanceValues()
                        .get("train-invocation-count")
                        .getValue())
                .isEqualTo(7);
        assertThat(Model.deserialize(bagged.serialize())
                        .castModel(Regressor.class)
                        .predict(DATASET.getExample(0))
                        .getOutput())
                .isEqualTo(bagged.predict(DATASET.getExample(0)).getOutput());
    }

    @Test
    void featuresMayHaveAnyName() {
        List<String> names = new ArrayList<>(List.of("id", "a*", "B", "b", " b", "x:y", "1", "y", "y weight", "q,\""));
        Numbers renamed = new Numbers(
                names, DIABETES.x(), DIABETES.y(), DIABETES.weighted().weights());

        Numbers plain = new Numbers(DIABETES.names(), renamed.byName().x(), renamed.y(), renamed.weights());

        OccamModel model = new OccamTrainer().train(dataset(renamed));

        assertThat(model.predict(dataset(renamed).getExample(0)).getOutput().getValues()[0])
                .isCloseTo(plain.select().model().predict(plain.x()[0]).mean(), within(1e-9));
    }

    @Test
    void badInputIsNamed() {
        OccamTrainer trainer = new OccamTrainer();
        OccamModel model = trainer.train(DATASET);
        MutableDataset<Regressor> negative = dataset(DIABETES);
        negative.getExample(4).setWeight(-1);

        assertThatThrownBy(() -> trainer.train(negative))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("row 5 has weight -1");
        assertThatThrownBy(() -> trainer.train(dataset(DIABETES.rows(0, 0)))).hasMessageContaining("no examples");
        assertThatThrownBy(() -> trainer.train(
                        dataset(DIABETES, i -> i == 9 ? RegressionFactory.UNKNOWN_REGRESSOR : new Regressor("y", i))))
                .hasMessageContaining("unknown in 1");
        assertThatThrownBy(() -> trainer.train(dataset(DIABETES, i -> new Regressor("y", i == 9 ? Double.NaN : i))))
                .hasMessageContaining("\"y\", data row 10");
        assertThatThrownBy(() -> model.predict(example("BMI ", 30))).hasMessageContaining("none of the features");
        assertThatThrownBy(() -> model.predict(example("bmi", Double.NaN))).hasMessageContaining("bmi");
    }

    @Test
    void theManualRuns(@TempDir Path build) throws Exception {
        Manual.run("tribuo.md", build);
    }

    @Test
    void aCurveIsKeptForecastAndExcused() {
        Random random = new Random(1);
        double[][] x = new double[500][];
        Arrays.setAll(
                x, i -> DoubleStream.generate(random::nextGaussian).limit(3).toArray());
        Arrays.stream(x).forEach(row -> row[1] = row[0] + 0.3 * row[1]);
        double[] y = Arrays.stream(x)
                .mapToDouble(row -> row[0] * row[0] - 3 + 0.3 * random.nextGaussian())
                .toArray();
        MutableDataset<Regressor> data = dataset(new Numbers(
                List.of("a", "b", "c"), x, y, Arrays.stream(y).map(any -> 1).toArray()));
        OccamModel model = new OccamTrainer().train(data);

        assertThat(new OccamFeatureSelector(SelectOptions.DEFAULTS, Keep.RELEVANT)
                        .select(data)
                        .featureNames())
                .containsExactly("a", "b");
        assertThat(model.predict(example("a", -1.5)).getOutput().getValues()[0]).isCloseTo(-0.75, within(0.3));
        assertThat(model.getExcuse(example("a", -1.5)).orElseThrow().excuse("y"))
                .singleElement()
                .satisfies(share -> assertThat(share.getB()).isCloseTo(2.25, within(0.3)));
    }
}
