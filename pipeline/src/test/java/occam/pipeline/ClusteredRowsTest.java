package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.table.MemoryTable;
import occam.pipeline.validation.Validation;
import occam.selection.SearchReport;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Patients' visits in no order. Only x matters; z1 to z8 describe the patient, who has an effect that no column shows. */
class ClusteredRowsTest {
    private static final SelectOptions SCALAR = SelectOptions.DEFAULTS.with("noise", "scalar");

    private record Visit(int patient, List<Double> z, double effect, double x, double noise) {
        double y() {
            return x + effect + noise;
        }
    }

    private static List<Visit> visits(int seed, int patients, IntUnaryOperator count, double spread) {
        Random random = new Random(seed);
        List<Visit> visits = new ArrayList<>();
        for (int patient = 0; patient < patients; patient++) {
            List<Double> z =
                    DoubleStream.generate(random::nextGaussian).limit(8).boxed().toList();
            double effect = spread * random.nextGaussian();
            for (int i = 0; i < count.applyAsInt(patient); i++) {
                visits.add(new Visit(patient, z, effect, random.nextGaussian(), random.nextGaussian()));
            }
        }
        Collections.shuffle(visits, random);
        return visits;
    }

    /** The column "patient" is text; any other name holds numbers. */
    private static Problem table(List<Visit> visits, String identifier, ToDoubleFunction<Visit> y) {
        MemoryTable.Builder table = MemoryTable.builder();
        if (identifier.equals("patient")) {
            table.labels(
                    identifier,
                    visits.stream().map(visit -> "Case" + visit.patient()).toArray(String[]::new));
        } else if (!identifier.isEmpty()) {
            table.numbers(
                    identifier, visits.stream().mapToDouble(Visit::patient).toArray());
        }
        IntStream.range(0, 8)
                .forEach(j -> table.numbers(
                        "z" + (j + 1),
                        visits.stream().mapToDouble(visit -> visit.z().get(j)).toArray()));
        table.numbers("x", visits.stream().mapToDouble(Visit::x).toArray());
        return Problem.of(
                table.numbers("y", visits.stream().mapToDouble(y).toArray()).build(), "y");
    }

    private static Selection select(Problem problem) {
        return Occam.select(problem, SelectOptions.DEFAULTS);
    }

    private static String form(Selection selection) {
        return selection.noiseChoice().orElseThrow().form();
    }

    private static long misled(IntFunction<Selection> bySeed) {
        return IntStream.range(0, 12)
                .mapToObj(bySeed)
                .filter(selection -> selection.inclusion().entrySet().stream()
                        .anyMatch(each -> each.getKey().startsWith("z") && each.getValue() > 0.9))
                .count();
    }

    @ParameterizedTest
    @CsvSource({"patient, 80, 4", "patient, 1200, 6", "patient_id, 40, 8", "Subject, 40, 8", "'', 40, 8"})
    void whatAPatientsRowsShareRestsOnThePatients(String identifier, int patients, int each) {
        IntFunction<Problem> problem = seed -> table(visits(seed, patients, p -> each, 2), identifier, Visit::y);

        assertThat(misled(seed -> {
                    Selection selection = select(problem.apply(seed));
                    // Unless a name says which column is the label, any z groups the rows alike.
                    assertThat(form(selection))
                            .matches("clusters:(" + identifier + (identifier.startsWith("patient") ? ")" : "|z.)"));
                    assertThat(selection.selected()).contains("x");
                    assertThat(selection.warnings()).noneMatch(warning -> warning.contains("--nonlinear"));
                    return selection;
                }))
                .isLessThanOrEqualTo(1);
        assertThat(misled(seed -> Occam.select(
                        identifier.equals("patient") ? problem.apply(seed).withIgnore(identifier) : problem.apply(seed),
                        SCALAR)))
                .isGreaterThan(2);
    }

    @Test
    void curvesOfWhatAPatientsRowsShareDoNotPassForThePatients() {
        for (int seed = 0; seed < 3; seed++) {
            Problem problem = table(visits(seed, 30, p -> 10, 2), "patient_id", Visit::y);
            Selection selection = select(problem.with("nonlinear", "true"));

            assertThat(form(selection)).isEqualTo("clusters:patient_id");
            assertThat(selection.selected()).noneMatch(feature -> feature.startsWith("curve"));
        }
    }

    @Test
    void theChosenClustersGiveTheAnswerOfNamedOnes() {
        Problem problem = table(visits(1, 70, p -> 1 + p % 4, 1), "patient", Visit::y);
        Selection named = Occam.select(problem, SelectOptions.DEFAULTS.with("noise", "clusters:patient"));
        Selection chosen = select(problem);

        assertThat(form(chosen)).isEqualTo("clusters:patient");
        named.inclusion()
                .forEach((feature, p) ->
                        assertThat(chosen.inclusion().get(feature)).isCloseTo(p, within(0.005)));
        assertThat(select(problem.withExecution(Execution.SERIAL)).inclusion()).isEqualTo(chosen.inclusion());
    }

    @Test
    void aCategoryMattersWhenItsLabelsAreClusters() {
        Selection selection = select(table(visits(2, 90, p -> p % 3 == 0 ? 8 : 4, 2), "patient", Visit::y));

        assertThat(form(selection)).isEqualTo("clusters:patient");
        assertThat(selection.selected()).containsExactly("patient", "x");
    }

    @Test
    void labelsWithoutAnEffectAreNoClustersUnderHeavyTails() {
        for (int seed = 0; seed < 20; seed++) {
            Problem problem = table(visits(seed, 80, p -> 3, 0), "patient", v -> v.x() + Math.sinh(v.noise()));

            assertThat(form(select(problem))).doesNotStartWith("clusters");
        }
    }

    @Test
    void aCurveInARoundedNumberIsNoCluster() {
        Random random = new Random(3);
        double[][] x = random.ints(600, 0, 24)
                .mapToObj(hour -> new double[] {hour, hour >= 7 && hour < 19 ? 1 : 0})
                .toArray(double[][]::new);
        double[] y = IntStream.range(0, x.length)
                .mapToDouble(i -> 3 * Math.sin(x[i][0] / 2) + random.nextGaussian())
                .toArray();

        assertThat(form(select(Problem.of(x, y)))).doesNotStartWith("clusters");
    }

    @Test
    void foldsAndRemovalsKeepAChosenClusterWhole() {
        Problem problem = table(visits(4, 30, p -> 3, 2), "patient", Visit::y);

        assertThat(Validation.of(problem, 3, ClusteredRowsTest::select).scheme())
                .contains("\"patient\" kept together");
        assertThat(select(problem)
                        .withInfluence(problem)
                        .influence()
                        .orElseThrow()
                        .by())
                .contains("patient");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTargetThatEachPatientHasOnceRestsOnThePatients(boolean yesNo) {
        ToDoubleFunction<Visit> y = visit -> {
            double score = 2 * visit.z().get(0) + visit.effect();
            return yesNo ? (score > 0 ? 1 : 0) : score;
        };
        List<Visit> visits = visits(5, 80, p -> 4, 2);
        Problem problem = table(visits, "patient", y).withIgnore("x");
        Set<Integer> met = new HashSet<>();
        Selection once = select(table(
                        visits.stream()
                                .filter(visit -> met.add(visit.patient()))
                                .toList(),
                        "",
                        y)
                .withIgnore("x"));

        assertThat(select(table(visits, "patient", y))
                        .noiseChoice()
                        .orElseThrow()
                        .reason())
                .contains("80 in place of 320");
        Selection named = Occam.select(problem, SelectOptions.DEFAULTS.with("noise", "clusters:patient"));
        assertThat(named.rows()).isEqualTo(320);
        once.inclusion()
                .forEach((feature, p) ->
                        assertThat(named.inclusion().get(feature)).isCloseTo(p, within(1e-6)));
    }

    @Test
    void copiesOfAYesNoTableGiveTheAnswerOfTheTableItself() {
        List<Visit> once = visits(6, 150, p -> 1, 0);
        List<Visit> copied = once.stream()
                .flatMap(visit -> Collections.nCopies(2 + visit.patient() % 5, visit).stream())
                .toList();
        ToDoubleFunction<Visit> y = visit -> visit.y() > 0 ? 1 : 0;
        Selection found = select(table(copied, "", y));

        assertThat(found.copies()).isEqualTo(450);
        select(table(once, "", y))
                .inclusion()
                .forEach((feature, p) ->
                        assertThat(found.inclusion().get(feature)).isCloseTo(p, within(1e-6)));
        assertThat(Occam.select(table(copied, "", y), SCALAR).noiseChoice()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"binomial", "count"})
    void aFamilysClustersGetEffectsAndKeepWhatVariesWithinThem(String family) {
        ToDoubleFunction<Visit> y =
                visit -> family.equals("count") ? Math.floor(Math.exp(visit.y() / 2)) : visit.y() > 0 ? 1 : 0;
        IntFunction<Problem> problem = seed -> table(visits(seed, 50, p -> 8, 2), "patient_id", y);
        SelectOptions options = SelectOptions.DEFAULTS.with("family", family);

        assertThat(misled(seed -> {
                    Selection selection = Occam.select(problem.apply(seed), options);
                    assertThat(form(selection)).isEqualTo("clusters:patient_id");
                    assertThat(selection.selected()).contains("x");
                    assertThat(selection.average().search().accuracy()).isNotEqualTo(SearchReport.Accuracy.EXACT);
                    return selection;
                }))
                .isLessThanOrEqualTo(1);
        assertThat(misled(seed -> Occam.select(problem.apply(seed), options.with("noise", "scalar"))))
                .isGreaterThan(2);
    }

    @Test
    void aFamilysForecastForANewClusterIsNearThatOfIndependentRows() {
        Problem problem = table(visits(7, 50, p -> 8, 2), "patient_id", visit -> visit.y() > 0 ? 1 : 0);
        double[] row = {24.5, 0, 0, 0, 0, 0, 0, 0, 0, 1.5};

        assertThat(select(problem).model().mean(row))
                .isCloseTo(Occam.select(problem, SCALAR).model().mean(row), within(0.05));
    }
}
