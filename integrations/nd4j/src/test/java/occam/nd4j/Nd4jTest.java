package occam.nd4j;

import static occam.integrations.Numbers.assertSameProbabilities;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.nd4j.linalg.indexing.NDArrayIndex.all;
import static org.nd4j.linalg.indexing.NDArrayIndex.interval;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.probability.Distribution;
import occam.core.stats.Statistics;
import occam.integrations.Manual;
import occam.integrations.Numbers;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nd4j.common.util.SerializationUtils;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.AsyncDataSetIterator;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.dataset.ViewIterator;
import org.nd4j.linalg.dataset.api.DataSetPreProcessor;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;
import org.nd4j.linalg.dataset.api.preprocessor.CompositeDataSetPreProcessor;
import org.nd4j.linalg.dataset.api.preprocessor.NormalizerStandardize;
import org.nd4j.linalg.factory.Nd4j;

class Nd4jTest {
    private static final SelectOptions ONE_PASS = SelectOptions.DEFAULTS
            .withNoise(Noise.SCALAR)
            .with("outliers", "keep")
            .withFamily(Family.GAUSSIAN);
    private static final Numbers DIABETES = Numbers.diabetes();
    private static final Selection PLAIN = DIABETES.select();
    private static final INDArray X = Nd4j.createFromArray(DIABETES.x());
    private static final INDArray Y = column(DIABETES.y());

    private static INDArray column(double[] values) {
        return Nd4j.createFromArray(values).reshape(-1, 1);
    }

    private static DataSetIterator batches(int size) {
        return new ViewIterator(new DataSet(X, Y), size);
    }

    private static INDArray arranged(INDArray matrix, String how) {
        long rows = matrix.size(0);
        long width = matrix.size(1);
        return switch (how) {
            case "c", "f" -> matrix.dup(how.charAt(0));
            case "transposed" -> matrix.transpose().dup('c').transpose();
            case "float" -> matrix.castTo(DataType.FLOAT);
            case "int" -> matrix.castTo(DataType.INT32);
            case "offset" ->
                Nd4j.ones(DataType.DOUBLE, rows + 5, width)
                        .get(interval(5, rows + 5), all())
                        .assign(matrix);
            default ->
                Nd4j.create(
                                how.endsWith("float") ? DataType.FLOAT : DataType.DOUBLE,
                                new long[] {2 * rows + 1, 3 * width + 2},
                                how.charAt(0))
                        .get(interval(1, 2, 2 * rows + 1), interval(2, 3, 3 * width + 2))
                        .assign(matrix);
        };
    }

    /** Reads cell by cell, as the slow route that cannot get strides wrong. */
    private static double[][] cells(INDArray matrix) {
        double[][] cells = new double[matrix.rows()][matrix.columns()];
        for (int i = 0; i < cells.length; i++) {
            for (int j = 0; j < cells[i].length; j++) {
                cells[i][j] = matrix.getDouble(i, j);
            }
        }
        return cells;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"c", "f", "transposed", "float", "int", "offset", "c strided", "f strided", "f strided float"})
    void everyArrangementGivesThePlainAnswer(String how) {
        INDArray x = arranged(X, how);
        double[][] before = cells(x);
        Selection plain = new Numbers(DIABETES.names(), before, DIABETES.y(), DIABETES.weights()).select();
        Nd4jData data = Nd4jData.of(x, arranged(Y, how)).withNames(DIABETES.names());

        Selection selection = data.select();
        Nd4jModel model = Nd4jModel.of(selection.model());

        assertSameProbabilities(selection.inclusion(), plain);
        assertSameProbabilities(
                Occam.select(data.statistics(), SelectOptions.DEFAULTS, Execution.SERIAL)
                        .inclusion(),
                plain);
        assertThat(cells(model.transform(x)))
                .isDeepEqualTo(plain.model().transformer().transform(before));
        assertThat(model.predict(x).dataType()).isEqualTo(how.endsWith("float") ? DataType.FLOAT : DataType.DOUBLE);
        assertThat(model.predict(x).getDouble(441, 0))
                .isCloseTo(plain.model().predict(before[441]).mean(), within(how.endsWith("float") ? 1e-5 : 1e-9));
        assertThat(cells(x)).isDeepEqualTo(before);
    }

    @Test
    void labelsAndWeightsMayBeAnyVector() {
        Numbers weighted = DIABETES.weighted();
        INDArray both = Nd4j.hstack(Y, column(weighted.weights()));

        Nd4jData data = Nd4jData.of(
                        X, both.getColumn(0), both.getColumn(1, true).transpose())
                .withNames(DIABETES.names());

        assertSameProbabilities(data.select().inclusion(), weighted.select());
        assertThat(data.fit().fit().logEvidence())
                .isCloseTo(
                        Occam.fit(weighted.problem(), FitOptions.DEFAULTS.withNoise(Noise.weights("w")))
                                .fit()
                                .logEvidence(),
                        within(1e-9));
        assertThatThrownBy(() -> data.fit(FitOptions.DEFAULTS.withNoise(Noise.ROBUST)))
                .hasMessageContaining("Drop one of the two");
    }

    @Test
    void aNanIsAGapAsInThePlainApi() {
        INDArray x = X.dup().putScalar(441, 3, Double.NaN);
        Nd4jData data = Nd4jData.of(x, Y).withNames(DIABETES.names());

        assertSameProbabilities(
                Occam.select(data.problem().with("missing", "drop"), SelectOptions.DEFAULTS)
                        .inclusion(),
                DIABETES.rows(0, 441).select());
        assertThat(data.select().rows()).isEqualTo(442);
        assertThatThrownBy(data::statistics).hasMessageContaining("\"bp\", data row 442");
        assertThat(Nd4jModel.of(PLAIN.model()).predict(x).getDouble(441))
                .isCloseTo(PLAIN.model().predict(x.getRow(441).toDoubleVector()).mean(), within(1e-9));
        assertThatThrownBy(
                        () -> Nd4jModel.of(PLAIN.model()).predict(x.dup().putScalar(441, 3, Double.POSITIVE_INFINITY)))
                .hasMessageContainingAll("Row 441", "bp");
    }

    @Test
    void iteratorsAreResetAndMayPrefetch() {
        AsyncDataSetIterator iterator = new AsyncDataSetIterator(batches(21), 2, true);
        iterator.next();
        Nd4jData data = Nd4jData.of(iterator).withNames(DIABETES.names());
        Nd4jModel model = Nd4jModel.of(PLAIN.model());

        assertSameProbabilities(data.select().inclusion(), PLAIN);
        assertThat(data.statistics().rows()).isEqualTo(442);
        assertThat(cells(model.predict(iterator))).isDeepEqualTo(cells(model.predict(X)));
        assertThat(cells(model.transform(iterator))).isDeepEqualTo(cells(model.transform(X)));
        iterator.shutdown();
    }

    private static NormalizerStandardize normaliser() {
        NormalizerStandardize normaliser = new NormalizerStandardize();
        normaliser.fit(new DataSet(X, Y));
        return normaliser;
    }

    /** Serves one batch: the DataSet itself or a copy. One that is marked is preprocessed only the first time. */
    private static DataSetIterator whole(DataSet source, String kind) {
        return new ViewIterator(source, 442) {
            private volatile boolean left = true;

            @Override
            public DataSet next() {
                DataSet batch = kind.endsWith("copies") ? source.copy() : source;
                if (!batch.isPreProcessed()) {
                    getPreProcessor().preProcess(batch);
                }
                if (kind.equals("marked")) {
                    batch.markAsPreProcessed();
                }
                left = false;
                return batch;
            }

            @Override
            public boolean hasNext() {
                return left;
            }

            @Override
            public void reset() {
                left = true;
            }
        };
    }

    /** Inclusion does not depend on the features' units, so rows that are normalised once give the plain answer. */
    @ParameterizedTest
    @ValueSource(strings = {"views", "stored", "marked", "prefetched copies"})
    void everyPassIsNormalisedOnceAndLeavesTheArraysAlone(String kind) {
        DataSet source = new DataSet(X.dup(), Y.dup());
        DataSetIterator inner = kind.equals("views") ? new ViewIterator(source, 100) : whole(source, kind);
        NormalizerStandardize normaliser = normaliser();
        inner.setPreProcessor(normaliser);
        DataSetIterator iterator = kind.startsWith("prefetched") ? new AsyncDataSetIterator(inner, 2, false) : inner;
        INDArray once = X.dup();
        normaliser.transform(once);
        Nd4jData data = Nd4jData.of(iterator);

        assertThat(data.problem().table().columns()).isNotEmpty();
        for (int pass = 0; pass < 2; pass++) {
            Selection selection = data.withNames(DIABETES.names()).select();
            Nd4jModel model = Nd4jModel.of(selection.model());
            assertSameProbabilities(selection.inclusion(), PLAIN);
            assertThat(data.statistics().mean(0)).isCloseTo(0, within(1e-9));
            assertThat(cells(model.predict(iterator))).isDeepEqualTo(cells(model.predict(once)));
        }
        assertThat(iterator.getPreProcessor()).isSameAs(normaliser);
        assertThat(cells(source.getFeatures())).isDeepEqualTo(cells(kind.equals("marked") ? once : X));
    }

    @Test
    void anIteratorThatChangesItsSourceUnseenServesOnePassAndIsThenRefused() {
        Nd4jData data = Nd4jData.of(hidingANormaliser()).withNames(DIABETES.names());

        assertSameProbabilities(data.select(ONE_PASS).inclusion(), PLAIN);
        assertThatThrownBy(() -> data.select(ONE_PASS)).hasMessageContaining("other rows than on its first pass");
        Nd4jData fresh = Nd4jData.of(hidingANormaliser()).withNames(DIABETES.names());
        assertThatThrownBy(fresh::select).hasMessageContaining("other rows than on its first pass");
    }

    @Test
    void aLookAtTheLabelsCannotHideThatAnIteratorChangesItsSource() {
        Random random = new Random(1);
        INDArray x = Nd4j.createFromArray(random.doubles(200_000).toArray()).reshape(200_000, 1);
        DataSetIterator doubling =
                new ViewIterator(
                        new DataSet(
                                x,
                                x.add(Nd4j.createFromArray(
                                                random.doubles(200_000).toArray())
                                        .reshape(200_000, 1))),
                        1000) {
                    @Override
                    public DataSet next() {
                        DataSet batch = super.next();
                        batch.getFeatures().muli(2);
                        return batch;
                    }
                };

        assertThatThrownBy(() -> Nd4jData.of(doubling).fit()).hasMessageContaining("other rows than on its first pass");
    }

    @Test
    void learningTheWidthCannotHideThatAnIteratorChangesItsSource() {
        Problem problem = Nd4jData.of(hidingANormaliser()).problem();

        assertThatThrownBy(() -> Occam.select(problem, ONE_PASS))
                .hasMessageContaining("other rows than on its first pass");
        assertSameProbabilities(
                Occam.select(
                                Nd4jData.of(hidingANormaliser())
                                        .withNames(DIABETES.names())
                                        .problem(),
                                ONE_PASS)
                        .inclusion(),
                PLAIN);
    }

    private static DataSetIterator hidingANormaliser() {
        NormalizerStandardize hidden = normaliser();
        return new ViewIterator(new DataSet(X.dup(), Y), 100) {
            @Override
            public DataSet next() {
                DataSet batch = super.next();
                hidden.preProcess(batch);
                return batch;
            }
        };
    }

    @Test
    void viewsThatArePrefetchedAndNormalisedInPlaceAreRefused() {
        DataSetIterator views = new ViewIterator(new DataSet(X.dup(), Y), 100);
        views.setPreProcessor(normaliser());
        AsyncDataSetIterator iterator = new AsyncDataSetIterator(views, 2, false);

        assertThatThrownBy(() -> Nd4jData.of(iterator).select()).hasMessageContaining("preprocessed twice");
        iterator.shutdown();
    }

    @Test
    void anIteratorThatCannotBeResetIsReadOnce() {
        DataSetIterator once = new ViewIterator(new DataSet(X, Y), 100) {
            @Override
            public boolean resetSupported() {
                return false;
            }
        };
        Nd4jData data = Nd4jData.of(once).withNames(DIABETES.names());

        assertSameProbabilities(data.select().inclusion(), PLAIN);
        assertThatThrownBy(data::select).hasMessageContaining("cannot be reset");
        once.reset();
        assertThat(Nd4jData.of(once).fit().rows()).isEqualTo(442);
    }

    @Test
    void blasAgreesWithThePlainKernelOverManyPanels() {
        Numbers data = Numbers.sparse(3000, 300, 0.7, 1).weighted();
        Arrays.stream(data.x()).forEach(row -> row[7] = 0.1);
        Statistics plain = Statistics.weighted(
                Dataset.of(Layout.numbered(300), data.x(), data.y()), data.weights(), Execution.SERIAL);

        Statistics blas = Nd4jData.of(Nd4j.createFromArray(data.x()), column(data.y()), column(data.weights()))
                .statistics();

        assertThat(blas.rows()).isEqualTo(plain.rows());
        assertThat(blas.logNoiseDeterminant()).isCloseTo(plain.logNoiseDeterminant(), within(1e-9));
        assertThat(blas.centred(7, 7)).isZero();
        for (int j = 0; j <= 300; j++) {
            assertThat(blas.mean(j)).isCloseTo(plain.mean(j), within(1e-13 * (1 + Math.abs(plain.mean(j)))));
            assertThat(blas.centred(j)).containsExactly(plain.centred(j), within(1e-9)); // the products reach 10⁵
        }
    }

    @Test
    void forecastsFollowThePlainModelWhateverItsEncodingAndNoise() {
        Numbers few = DIABETES.rows(0, 3);
        List<String> reversed = new ArrayList<>(DIABETES.names());
        Collections.reverse(reversed);
        INDArray x = Nd4j.createFromArray(few.x()).getColumns(9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
        Nd4jData data = Nd4jData.of(X, Y).withNames(DIABETES.names());
        Model curved = Occam.fit(data.problem().withFeatures("bmi", "s5").with("powers", "2"), FitOptions.DEFAULTS)
                .model();

        for (Model model : List.of(
                PLAIN.model(),
                curved,
                data.fit(FitOptions.DEFAULTS.withNoise(Noise.AR1)).model())) {
            Distribution last = model.predict(few.problem().table()).get(2).orElseThrow();
            assertThat(cells(Nd4jModel.of(model, reversed).forecast(x, 0.9))[2])
                    .containsExactly(
                            new double[] {last.mean(), last.sd(), last.quantile(0.05), last.quantile(0.95)},
                            within(1e-8));
            assertThat(Nd4jModel.of(model, reversed).predict(x).getDouble(2, 0)).isCloseTo(last.mean(), within(1e-9));
        }
    }

    @Test
    void thePreProcessorNarrowsBatchesAndSurvivesSerialization() {
        DataSetPreProcessor made =
                Nd4jModel.of(PLAIN.model().keep(Keep.ALL.withTop(2))).preProcessor();
        DataSetIterator iterator = batches(441);
        iterator.setPreProcessor(SerializationUtils.fromByteArray(
                SerializationUtils.toByteArray(new CompositeDataSetPreProcessor(made))));

        assertThat(iterator.next().getFeatures().shape()).containsExactly(441, 2);
        assertThat(cells(iterator.next().getFeatures()))
                .isDeepEqualTo(new double[][] {{DIABETES.x()[441][2], DIABETES.x()[441][8]}});
    }

    @Test
    void noRowsAndNoSelectedFeaturesGiveEmptyArrays() {
        Nd4jModel none = Nd4jModel.of(PLAIN.model().withSelected(List.of()));

        assertThat(none.transform(X).shape()).containsExactly(442, 0);
        assertThat(none.transform(batches(300)).shape()).containsExactly(442, 0);
        assertThat(none.predict(Nd4j.create(DataType.DOUBLE, 0, 10)).shape()).containsExactly(0, 1);
    }

    @Test
    void wrongShapesAreNamed() {
        assertThatThrownBy(() -> Nd4jData.of(X.reshape(442, 5, 2), Y))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("[442, 5, 2]");
        assertThatThrownBy(() -> Nd4jData.of(X, X)).hasMessageContaining("single column");
        assertThatThrownBy(() -> Nd4jData.of(X, Y.reshape(221, 2))).hasMessageContaining("[221, 2]");
        assertThatThrownBy(() -> Nd4jData.of(X, Y).withNames(List.of("a"))).hasMessageContaining("1 names for 10");
        assertThatThrownBy(() -> Nd4jModel.of(PLAIN.model()).predict(Y))
                .hasMessageContaining("1 columns but the model takes 10");
    }

    @Test
    void theManualRuns(@TempDir Path build) throws Exception {
        Manual.run("nd4j.md", build);
    }
}
