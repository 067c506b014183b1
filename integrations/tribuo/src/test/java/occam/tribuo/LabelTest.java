package occam.tribuo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.oracle.labs.mlrg.olcut.config.ConfigurationManager;
import com.oracle.labs.mlrg.olcut.provenance.ProvenanceUtil;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.family.ClassForecast;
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
import org.tribuo.Prediction;
import org.tribuo.SelectedFeatureSet;
import org.tribuo.classification.Label;
import org.tribuo.classification.LabelFactory;
import org.tribuo.classification.evaluation.LabelEvaluator;
import org.tribuo.evaluation.CrossValidation;
import org.tribuo.impl.ArrayExample;
import org.tribuo.provenance.SimpleDataSourceProvenance;

class LabelTest {
    /** The first two would be one label in a file. */
    private static final List<String> LABELS = List.of("YES", "Yes", "no");

    private static final Numbers DIABETES = Numbers.diabetes().rows(0, 200).byName();

    private static MutableDataset<Label> dataset(Numbers data) {
        LabelFactory factory = new LabelFactory();
        MutableDataset<Label> dataset = new MutableDataset<>(new SimpleDataSourceProvenance("test", factory), factory);
        for (int i = 0; i < data.y().length; i++) {
            Example<Label> example = new ArrayExample<>(
                    new Label(LABELS.get((int) data.y()[i])), data.names().toArray(String[]::new), data.x()[i]);
            example.setWeight((float) data.weights()[i]);
            dataset.add(example);
        }
        return dataset;
    }

    @ParameterizedTest
    @CsvSource({"2, binomial, false", "2, binomial, true", "3, multinomial, false"})
    void selectionsAndProbabilitiesAreThoseOfThePlainApi(int classes, String family, boolean weighted) {
        Numbers data = (weighted ? DIABETES.weighted() : DIABETES).classes(classes);
        MutableDataset<Label> dataset = dataset(data);
        Selection plain = data.select(SelectOptions.DEFAULTS.with("family", family));

        SelectedFeatureSet all = new OccamLabelSelector(SelectOptions.DEFAULTS, Keep.ALL).select(dataset);
        OccamLabelModel model = new OccamLabelTrainer().train(dataset);

        assertThat(all.featureNames()).containsExactlyInAnyOrderElementsOf(data.names());
        for (int j = 0; j < data.names().size(); j++) {

            assertThat(all.featureScores().get(j))
                    .isCloseTo(plain.inclusion().get(all.featureNames().get(j)), within(1e-9));
        }
        assertThat(new OccamLabelSelector().select(dataset).featureNames())
                .containsExactlyInAnyOrderElementsOf(plain.selected());
        for (int i = 0; i < 10; i++) {
            Prediction<Label> prediction = model.predict(dataset.getExample(i));
            ClassForecast expected = (ClassForecast) plain.model().predict(data.x()[i]);
            assertThat(prediction.getOutput().getLabel()).isEqualTo(LABELS.get((int) expected.mode()));
            for (int c = 0; c < classes; c++) {
                assertThat(prediction.getOutputScores().get(LABELS.get(c)).getScore())
                        .isCloseTo(expected.massAt(c), within(1e-9));
            }
        }
    }

    @Test
    void aModelIsSavedInBothFormsAndItsTrainerIsRebuilt(@TempDir Path folder) throws Exception {
        MutableDataset<Label> dataset = dataset(DIABETES.classes(3));
        OccamLabelModel model = new OccamLabelTrainer(SelectOptions.DEFAULTS.with("max-size", "3"))
                .train(dataset)
                .strict();
        model.serializeToFile(folder.resolve("model"));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(model);
        }
        Example<Label> example = dataset.getExample(0);
        Example<Label> strange =
                new ArrayExample<>(LabelFactory.UNKNOWN_LABEL, new String[] {"bmi", "new"}, new double[] {20, 1});

        for (Object loaded : List.of(
                Model.deserializeFromFile(folder.resolve("model")),
                new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())) {
            OccamLabelModel again = (OccamLabelModel) loaded;
            assertThat(again.predict(example).distributionEquals(model.predict(example)))
                    .isTrue();
            assertThat(again.getTopFeatures(2)).isEqualTo(model.getTopFeatures(2));
            assertThatThrownBy(() -> again.predict(strange)).hasMessageContaining("\"new\"");
        }
        var configuration =
                ProvenanceUtil.extractConfiguration(model.getProvenance().getTrainerProvenance());
        ConfigurationManager manager = new ConfigurationManager();
        manager.addConfiguration(configuration);
        assertThat(((OccamLabelTrainer) manager.lookup(configuration.get(0).getName())).options())
                .isEqualTo(SelectOptions.DEFAULTS.with("max-size", "3"));
    }

    @Test
    void excusesAddUpToTheDifferenceInLogOdds() {
        MutableDataset<Label> dataset = dataset(DIABETES.classes(2));
        OccamLabelModel model = new OccamLabelTrainer().train(dataset);
        double[] intercepts = IntStream.range(0, 2)
                .mapToObj(dataset::getExample)
                .mapToDouble(example -> {
                    double p =
                            model.predict(example).getOutputScores().get("Yes").getScore();
                    return Math.log(p / (1 - p))
                            - model.getExcuse(example).orElseThrow().getScores().get("Yes").stream()
                                    .mapToDouble(share -> share.getB())
                                    .sum();
                })
                .toArray();

        assertThat(intercepts[0]).isCloseTo(intercepts[1], within(1e-9));
    }

    @Test
    void anUnknownLabelIsStillUnknownOnceDeserialized() {
        MutableDataset<Label> dataset = dataset(DIABETES.classes(2));
        dataset.add(new ArrayExample<>(LabelFactory.UNKNOWN_LABEL, new String[] {"bmi"}, new double[] {20}));
        var loaded = org.tribuo.Dataset.castDataset(org.tribuo.Dataset.deserialize(dataset.serialize()), Label.class);

        assertThatThrownBy(() -> new OccamLabelTrainer().train(loaded)).hasMessageContaining("unknown in 1 of 201");
    }

    @Test
    void aLabelOfNoWeightIsAsIfItsExamplesWereLeftOut() {
        MutableDataset<Label> dataset = dataset(DIABETES.classes(2));
        Example<Label> example = dataset.getExample(0);
        Map<String, Label> without =
                new OccamLabelTrainer().train(dataset).predict(example).getOutputScores();
        Example<Label> weightless = new ArrayExample<>(new Label("Maybe"), new String[] {"bmi"}, new double[] {99});
        weightless.setWeight(0);
        dataset.add(weightless);

        Map<String, Label> with =
                new OccamLabelTrainer().train(dataset).predict(example).getOutputScores();

        assertThat(with.get("Maybe").getScore()).isZero();
        assertThat(with.get("Yes").getScore()).isCloseTo(without.get("Yes").getScore(), within(1e-9));
    }

    @Test
    void tribuoCrossValidatesIt() {
        var folds = new CrossValidation<>(
                        new OccamLabelTrainer(), dataset(DIABETES.classes(2)), new LabelEvaluator(), 2, 1)
                .evaluate();

        assertThat(folds)
                .hasSize(2)
                .allSatisfy(
                        fold -> assertThat(fold.getA().AUCROC(new Label("Yes"))).isGreaterThan(0.7));
    }

    @Test
    void whatDoesNotSuitLabelsIsRefused() {
        MutableDataset<Label> three = dataset(DIABETES.classes(3));

        assertThatThrownBy(() -> new OccamLabelTrainer().train(dataset(DIABETES.classes(1))))
                .hasMessageContaining("from 2 to 20 labels");
        assertThatThrownBy(() -> new OccamLabelTrainer(SelectOptions.DEFAULTS.with("family", "binomial")).train(three))
                .hasMessageContaining("does not suit 3 labels");
        assertThatThrownBy(() ->
                        new OccamLabelSelector(SelectOptions.DEFAULTS.with("noise", "robust"), Keep.BEST).select(three))
                .hasMessageContaining("makes no sense");
    }

    @Test
    void manyMessagesOfFewWordsStaySparse() {
        Random random = new Random(1);
        LabelFactory factory = new LabelFactory();
        MutableDataset<Label> messages = new MutableDataset<>(new SimpleDataSourceProvenance("test", factory), factory);
        for (int i = 0; i < 4000; i++) {
            String[] words = IntStream.concat(
                            random.ints(10, 0, 7000),
                            IntStream.range(7000, 7002).filter(word -> random.nextInt(4) == 0))
                    .distinct()
                    .mapToObj(word -> "w" + word)
                    .toArray(String[]::new);
            boolean spam = random.nextDouble() < (List.of(words).contains("w7000") ? 0.8 : 0.1);
            messages.add(new ArrayExample<>(
                    new Label(spam ? "spam" : "Spam"),
                    words,
                    Arrays.stream(words).mapToDouble(word -> 1).toArray()));
        }
        OccamLabelModel model = new OccamLabelTrainer().train(messages);

        assertThat(new OccamLabelSelector().select(messages).featureNames()).containsExactly("w7000");
        assertThat(model.model().inputs()).hasSizeLessThan(200);
        assertThat(model.predict(new ArrayExample<>(
                                LabelFactory.UNKNOWN_LABEL, new String[] {"w7000"}, new double[] {1}))
                        .getOutputScores()
                        .get("spam")
                        .getScore())
                .isCloseTo(0.8, within(0.05));
    }
}
