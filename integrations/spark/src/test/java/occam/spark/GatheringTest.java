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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.stats.Accumulator;
import occam.core.stats.Statistics;
import occam.integrations.Numbers;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatheringTest {
    private static final Numbers DIABETES = Numbers.diabetes();
    private static final AtomicInteger FAILURES = new AtomicInteger();

    private static Vector spoilt(int slot, double value) {
        double[] row = DIABETES.x()[0].clone();
        row[slot] = value;
        return Vectors.dense(row);
    }

    private static Dataset<Row> diabetesAnd(Row... others) {
        List<Row> rows = Frames.rows(DIABETES);
        rows.addAll(List.of(others));
        return Frames.of(rows, DIABETES.names());
    }

    @Test
    void weightsCountAndEmptyPartitionsDoNot() {
        Numbers data = DIABETES.weighted();
        Dataset<Row> empty = Frames.of(List.of(), data.names());

        OccamSelectorModel model = new OccamSelector()
                .setWeightCol("weight")
                .fit(empty.union(Frames.of(data)).union(empty));

        assertSameProbabilities(model.inclusion(), data.select());
    }

    @Test
    void rowsWithNullsAreDroppedAndCounted() {
        Dataset<Row> frame = diabetesAnd(
                RowFactory.create(null, 1.0, 1.0),
                RowFactory.create(spoilt(0, 1), null, 1.0),
                RowFactory.create(spoilt(0, 1), Double.NaN, 1.0),
                RowFactory.create(spoilt(0, 1), 1.0, null),
                RowFactory.create(spoilt(3, Double.NaN), 1.0, 1.0));

        OccamSelectorModel model = new OccamSelector().setWeightCol("weight").fit(frame);

        assertSameProbabilities(model.inclusion(), DIABETES.select());
        assertThat(model.summary().droppedRows()).isEqualTo(5);
        assertThat(model.summary().warnings())
                .satisfiesExactlyInAnyOrder(
                        warning -> assertThat(warning).isEqualTo("Dropped 5 of 447 rows for a null or a NaN."),
                        warning -> assertThat(warning).startsWith("Sums cannot be checked"));
    }

    @Test
    void aSampleOfTheRowsIsCheckedForCodesAndFarCells() {
        Row coded = RowFactory.create(spoilt(2, -999), 100.0, 1.0);

        assertThat(new OccamSelector().fit(diabetesAnd(coded)).summary().warnings())
                .anyMatch(warning -> warning.contains("1 lay far from the rest in \"bmi\""));
        assertThat(new OccamSelector()
                        .fit(diabetesAnd(Collections.nCopies(40, coded).toArray(Row[]::new)))
                        .summary()
                        .warnings())
                .anyMatch(warning -> warning.contains("\"bmi\" seems to have missing-value codes: -999"));
    }

    @Test
    void badRowsAreNamedWithoutAFailedTask() {
        OccamSelector selector = new OccamSelector().setWeightCol("weight").setMissing("fail");
        Row[] rows = {
            RowFactory.create(spoilt(2, Double.NaN), 1.0, 1.0),
            RowFactory.create(spoilt(3, Double.POSITIVE_INFINITY).toSparse(), 1.0, 1.0),
            RowFactory.create(spoilt(0, 1), 1.0, -1.0),
            RowFactory.create(Vectors.dense(1, 2), 1.0, 1.0),
            RowFactory.create(spoilt(4, 1e200), 1.0, 1.0)
        };
        String[] messages = {
            "row 222 has a null or a NaN in \"bmi\"",
            "\"bp\", data row 222: Infinity",
            "weight -1.0",
            "2 features where 10",
            "\"s1\" holds values too large"
        };
        for (int i = 0; i < rows.length; i++) {
            Dataset<Row> frame = diabetesAnd(rows[i]);
            assertThatThrownBy(() -> selector.fit(frame))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll("Partition 1", messages[i]);
        }
    }

    @Test
    void refusesNoRowsMostlyNullsAndTooManyFeatures() {
        Row lost = RowFactory.create(null, 1.0, 1.0);
        Row wide = RowFactory.create(Vectors.dense(new Random(1).doubles(5001).toArray()), 1.0, 1.0);
        OccamSelector selector = new OccamSelector();

        assertThatThrownBy(() -> selector.fit(Frames.of(List.of(), DIABETES.names())))
                .hasMessageContaining("no usable rows");
        assertThatThrownBy(() -> selector.fit(Frames.of(List.of(lost), List.of())))
                .hasMessageContaining("no usable rows");
        assertThatThrownBy(() -> selector.fit(
                        Frames.of(List.of(lost, lost, Frames.rows(DIABETES).get(0)), DIABETES.names())))
                .hasMessageContaining("would lose 2 of 3");
        assertThatThrownBy(() -> selector.fit(Frames.of(List.of(wide), List.of())))
                .hasMessageContaining("at most 5,000");
    }

    @Test
    void aTaskThatFailsHalfwayAndIsRetriedCountsOnce() {
        Dataset<Row> steady = Frames.of(DIABETES);
        JavaRDD<Row> flaky = steady.javaRDD()
                .mapPartitions(rows -> Stream.iterate(0, i -> rows.hasNext(), i -> i + 1)
                        .map(i -> {
                            if (i == 100 && TaskContext.get().attemptNumber() == 0) {
                                FAILURES.incrementAndGet();
                                throw new IllegalStateException("A first attempt fails.");
                            }
                            return rows.next();
                        })
                        .iterator());

        OccamSelectorModel model = new OccamSelector().fit(Frames.local().createDataFrame(flaky, steady.schema()));

        assertThat(FAILURES).hasValue(2);
        assertThat(model.summary().statistics().rows()).isEqualTo(442);
        assertThat(model.inclusion()).isEqualTo(new OccamSelector().fit(steady).inclusion());
    }

    @Test
    void sparseRowsInSeveralBlocksAgreeWithTheDenseKernel() {
        Numbers data = Numbers.sparse(1000, 80, 0.08, 1).weighted();
        Layout layout = Layout.numeric("y", data.names());
        List<Row> once = Frames.rows(data);
        List<Row> rows = new ArrayList<>();
        Accumulator dense = new Accumulator(layout);
        for (int i = 0; i < 120_000; i++) {
            rows.add(once.get(i % 1000));
            dense.add(data.x()[i % 1000], data.y()[i % 1000], data.weights()[i % 1000]);
        }

        assertSame(
                PartitionReader.read(0, rows.iterator(), layout, "features", false)
                        .statistics(),
                dense.statistics());
    }

    @Test
    void aDeepTreeAgreesWithOnePassAndWithItself() {
        Layout layout = Layout.numeric("y", DIABETES.names());
        JavaRDD<Partial> partials = Frames.context(Frames.local())
                .parallelize(Frames.rows(DIABETES), 7)
                .mapPartitions(rows -> List.of(PartitionReader.read(0, rows, layout, "features", false))
                        .iterator());

        Statistics merged =
                OrderedTree.merge(partials, 2, Partial.class, Partial::merge).statistics();

        assertSame(merged, Statistics.of(layout, DIABETES.x(), DIABETES.y(), Execution.SERIAL));
        assertThat(merged.centred(10))
                .isEqualTo(OrderedTree.merge(partials, 2, Partial.class, Partial::merge)
                        .statistics()
                        .centred(10));
    }

    /** Products agree to 10⁻¹⁰ as correlations, even for a column near 10⁹. */
    private static void assertSame(Statistics actual, Statistics expected) {
        assertThat(actual.rows()).isEqualTo(expected.rows());
        assertThat(actual.logNoiseDeterminant()).isCloseTo(expected.logNoiseDeterminant(), within(1e-6));
        for (int i = 0; i <= expected.layout().width(); i++) {
            assertThat(actual.mean(i)).isCloseTo(expected.mean(i), within(1e-12 * (1 + Math.abs(expected.mean(i)))));
            for (int j = 0; j <= i; j++) {
                double scale = Math.sqrt(expected.centred(i, i) * expected.centred(j, j));
                assertThat(actual.centred(i, j)).isCloseTo(expected.centred(i, j), within(1e-10 * scale));
            }
        }
    }

    @Test
    void relevantKeepsSubstitutesCurvesAndPairsThatASampleShows() {
        Random random = new Random(1);
        List<Row> rows = Stream.generate(() -> {
                    double[] x =
                            DoubleStream.generate(random::nextGaussian).limit(6).toArray();
                    x[1] += x[0];
                    return RowFactory.create(
                            Vectors.dense(x), x[0] + x[2] * x[2] + x[3] * x[4] + random.nextGaussian(), 1.0);
                })
                .limit(1500)
                .toList();
        OccamSelectorModel model = new OccamSelector()
                .setKeep("relevant")
                .fit(Frames.of(rows, List.of("a", "twin", "bent", "left", "right", "noise")));

        assertThat(model.selected()).containsExactly("a", "twin", "bent", "left", "right");
        assertThat(model.summary().warnings()).anyMatch(warning -> warning.contains("curve(bent)"));
    }

    @Test
    void veryWideSparseVectorsAreReadAtTheSlotsThatStandAChance(@TempDir Path folder) throws IOException {
        int width = 1 << 16;
        Random random = new Random(1);
        List<Row> rows = IntStream.range(0, 1000)
                .mapToObj(i -> {
                    int[] words = IntStream.concat(random.ints(8, 0, 9000), IntStream.of(i % 5 == 0 ? 60_000 : 3))
                            .distinct()
                            .sorted()
                            .toArray();
                    return RowFactory.create(
                            Vectors.sparse(
                                    width,
                                    words,
                                    Arrays.stream(words)
                                            .mapToDouble(word -> word == 3 ? 1 + random.nextInt(9) : 1)
                                            .toArray()),
                            (i % 5 == 0 ? 2 : 0) + random.nextGaussian() / 2,
                            1.0);
                })
                .toList();
        Dataset<Row> frame = Frames.of(rows, List.of());
        OccamSelectorModel selector = new OccamSelector().setOutputCol("kept").fit(frame);
        new OccamRegressor().fit(frame).save(folder.resolve("model").toString());
        OccamRegressionModel model =
                OccamRegressionModel.load(folder.resolve("model").toString());

        assertThat(selector.selectedFeatures()).containsExactly(60_000);
        assertThat(selector.transform(frame).first().<Vector>getAs("kept").toArray())
                .containsExactly(1);
        assertThat(model.numFeatures()).isEqualTo(width);
        assertThat(model.coefficients().apply(60_000)).isCloseTo(2, within(0.15));
        assertThat(model.transform(frame).first().<Double>getAs("prediction")).isCloseTo(2, within(0.15));
        assertThat(new OccamClassifier()
                        .fit(frame.withColumn("label", frame.col("label").gt(1).cast("double")))
                        .predict((Vector) rows.get(0).get(0)))
                .isEqualTo(1);
    }
}
