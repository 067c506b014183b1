package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.pipeline.model.Model;
import occam.pipeline.validation.Validation;
import occam.selection.Coefficient;
import occam.selection.Outliers;
import occam.selection.Search;
import occam.selection.SelectOptions;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every flaw against every kind of target, under the defaults. Add -Dtables=10 for more tables in each cell. */
class FlawsTest {
    private static final int TABLES = Integer.getInteger("tables", 2);
    private static final int ROWS = 600;
    private static final List<Family> FAMILIES =
            List.of(Family.GAUSSIAN, Family.BINOMIAL, Family.MULTINOMIAL, Family.COUNT);

    /** Each flaw, and what the decisions must say of it. */
    private static final Map<String, Map.Entry<UnaryOperator<Flawed>, String>> FLAWS = new TreeMap<>();

    static {
        flaw("plain", "scalar", table -> table);
        flaw("far cell", "set-aside", table -> table.set("x1", i -> i == 7 ? -999 : table.at("x1", i)));
        flaw(
                "wrong units",
                "set-aside",
                table -> table.set("x1", i -> i < 8 ? Math.pow(-2, i + 4) : table.at("x1", i)));
        flaw(
                "a far cell beyond the codes",
                "codes",
                table -> table.set("x1", i -> i == 7 ? -5000 : i % 9 == 0 ? -99 : table.at("x1", i)));
        flaw("refusals", "codes", table -> answers(table, 0.06, 98, 99));
        flaw("a fifth of nines", "codes", table -> answers(table, 0.2, 9, 9));
        flaw(
                "gaps",
                "flags",
                table -> table.set("x2", i -> 0.7 * (table.at("x1", i) + table.at("x2", i)))
                        .set("x1", i -> i % 4 == 0 ? Double.NaN : table.at("x1", i)));
        flaw(
                "zeros for gaps",
                "codes",
                table -> table.set("x2", i -> 0.7 * (table.at("x1", i) + table.at("x2", i)))
                        .set("x1", i -> i % 7 == 0 ? 0 : Math.rint(120 + 12 * table.at("x1", i))));
        flaw("skewed amounts", "curve(x1)", FlawsTest::skewed);
        flaw("numbered levels", "curve(x1)", table -> {
            double[] effects = table.wander(ROWS, 0);
            return table.set("x1", i -> 100 + table.random.nextInt(25))
                    .observe(i -> 1.5 * effects[(int) table.at("x1", i)]);
        });
        flaw("copies", "copies", table -> table.repeated(3));
        flaw("jittered copies", "copies", table -> table.jittered(3, 0.03));
        flaw("interpolated rows", "copies", Flawed::blended);
        flaw(
                "many slips of a unit",
                "set-aside",
                table -> table.set("x1", i -> table.at("x1", i) * (i % 25 == 0 ? 1000 : 1)));
        flaw("serial", "ar1", table -> table.dependent(1, 0.95));
        flaw(
                "shuffled series",
                "ar1:day",
                table -> table.dependent(1, 0.95).set("day", i -> i).shuffled());

        flaw(
                "weekdays",
                "season:date/weekday",
                table -> table.seasonal(7)
                        .date("date", i -> LocalDate.of(2024, 1, 1).plusDays(i))
                        .shuffled());
        flaw("a map", "field:lat,lon", Flawed::mapped);
        flaw(
                "few units",
                "clusters:Subject",
                table -> table.dependent(30, 1)
                        .set("Subject", i -> 301 + Math.floorDiv(i, 20))
                        .shuffled());
        flaw(
                "short units",
                "clusters:patient",
                table -> table.dependent(150, 1)
                        .label("patient", i -> "p" + i / 4)
                        .shuffled());
        flaw(
                "panel",
                "panel:firm,year",
                table -> table.dependent(15, 0.9)
                        .label("firm", i -> "f" + i / 40)
                        .set("year", i -> 1981 + i % 40)
                        .shuffled());
        flaw(
                "sorted by a curve",
                "scalar",
                table -> table.observe(i -> table.at("x1", i) + 0.4 * Math.pow(table.at("x1", i), 2))
                        .sortedBy(i -> table.at("x1", i)));
        flaw(
                "sorted by a wave",
                "scalar",
                table -> table.observe(i -> 0.5 * table.at("x1", i) + Math.sin(5 * table.at("x1", i)))
                        .sortedBy(i -> table.at("x1", i)));

        flaw(
                "sensors in turn",
                "panel:sensor",
                table -> table.dependent(15, 0.9)
                        .label("sensor", i -> "s" + i / 40)
                        .sortedBy(i -> i % 40));
        flaw(
                "league table",
                "scalar",
                table -> table.sortedBy(i -> table.at("y", i) + 0.4 * table.random.nextGaussian()));
    }

    private static void flaw(String name, String choice, UnaryOperator<Flawed> change) {
        FLAWS.put(name, Map.entry(change, choice));
    }

    private static Flawed answers(Flawed table, double share, int code, int other) {
        return table.set("x1", i -> 1 + table.random.nextInt(5))
                .observe(i -> 0.5 * (table.at("x1", i) - 3))
                .set("x1", i -> table.random.nextDouble() < share ? (i % 2 == 0 ? code : other) : table.at("x1", i));
    }

    private static Flawed skewed(Flawed table) {
        Flawed.NULLS.forEach(name -> table.set(name, i -> Math.exp(1.6 * table.at("x1", i) + 1.2 * table.at(name, i))));
        return table.set("x1", i -> Math.exp(2 * table.at("x1", i)));
    }

    static Stream<Arguments> cells() {
        return FLAWS.keySet().stream().flatMap(flaw -> FAMILIES.stream().map(family -> Arguments.of(flaw, family)));
    }

    /** The first table has weights too, which say nothing. */
    @ParameterizedTest
    @MethodSource("cells")
    void atMostOneTableInTenIsWrong(String flaw, Family family) {
        Map.Entry<UnaryOperator<Flawed>, String> cell = Objects.requireNonNull(FLAWS.get(flaw));
        List<Selection> found = IntStream.range(0, TABLES)
                .mapToObj(seed -> {
                    Flawed table = new Flawed(family, ROWS, seed);
                    Flawed flawed = cell.getKey()
                            .apply(seed == 0 ? table.set("w", i -> 0.9 + 0.2 * table.random.nextDouble()) : table);
                    return Occam.select(
                            flawed.problem(),
                            seed == 0 ? flawed.options().with("noise", "weights:w") : flawed.options());
                })
                .toList();

        assertThat(found.stream().filter(Flawed::isWrong).count()).isLessThanOrEqualTo(TABLES / 10);
        assertThat(found.stream()
                        .filter(each -> each.decisions().stream()
                                .noneMatch(decision -> decision.choice()
                                        .replace("weights:w+", "")
                                        .replace("weights:w", "scalar")
                                        .replace("+nugget", "")
                                        .equals(cell.getValue())))
                        .count())
                .as("tables whose evidence was too weak to show the flaw")
                .isLessThanOrEqualTo((TABLES + 3) / 5);
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "COUNT"})
    void codesInTheTargetBecomeGaps(Family family) {
        Flawed table = new Flawed(family, ROWS, 1);
        Selection blank =
                table.set("y", i -> i % 12 == 0 ? Double.NaN : table.at("y", i)).select();
        Selection coded =
                table.set("y", i -> i % 12 == 0 ? 999 : table.at("y", i)).select();

        assertThat(coded.family()).isEqualTo(family);
        assertThat(coded.inclusion()).isEqualTo(blank.inclusion());
    }

    @Test
    void aModelReadsItsCodesAsGapsHoweverARowComes() {
        Model model = Model.fromJson(answers(new Flawed(Family.GAUSSIAN, ROWS, 1), 0.06, 98, 99)
                .select()
                .model()
                .toJson());
        double[] coded = {99, 0, 0, 0, 0, 0, 0};
        double expected = model.mean(new double[] {Double.NaN, 0, 0, 0, 0, 0, 0});
        Map<String, Double> named = new HashMap<>(Map.of("x1", 98.0));
        Flawed.NULLS.forEach(name -> named.put(name, 0.0));

        assertThat(expected).isBetween(-0.5, 0.5);
        assertThat(List.of(
                        model.mean(coded),
                        model.predict(coded).mean(),
                        model.mean(named),
                        model.predict(MemoryTable.of(
                                        List.of("X1", "x2", "x3", "x4", "x5", "x6", "x7"), new double[][] {coded}))
                                .get(0)
                                .orElseThrow()
                                .mean()))
                .allSatisfy(mean -> assertThat(mean).isCloseTo(expected, within(1e-12)));
    }

    @Test
    void negativeCodesNeedNoGapBelowAPositiveColumn() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        table.set("x1", i -> 18 + table.random.nextInt(70)).observe(i -> table.at("x1", i) / 20);
        Selection blank = table.set("x1", i -> i % 7 == 0 ? Double.NaN : table.at("x1", i))
                .select();

        assertThat(table.set("x1", i -> i % 7 == 0 ? -1 - i % 5 : table.at("x1", i))
                        .select()
                        .inclusion())
                .isEqualTo(blank.inclusion());
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL"})
    void replicatesAtNearlyOnePointAllCount(Family family) {
        Flawed table = new Flawed(family, ROWS, 1).jittered(3, 0.03);

        assertThat(table.observe(i -> table.at("x1", i)).select().rows()).isEqualTo(ROWS);
    }

    @Test
    void validationNeitherTrainsOnNorScoresRowsThatWereMadeFromOthers() {
        Flawed jittered = new Flawed(Family.GAUSSIAN, ROWS, 1).jittered(4, 0.003);
        for (Flawed table : List.of(jittered, new Flawed(Family.GAUSSIAN, ROWS, 1).blended())) {
            List<Integer> sizes = new ArrayList<>();
            Validation found = Validation.of(table.problem(), 2, part -> {
                sizes.add(part.table().labels("y", part.execution()).size());
                return Occam.select(part, SelectOptions.DEFAULTS);
            });

            assertThat(sizes).containsExactly(ROWS, ROWS / 8, ROWS / 8);
            assertThat(found.forecast().error()).isCloseTo(1, within(0.2));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL"})
    void interpolatedRowsGoUnlessTheirTargetsWereObserved(Family family) {
        Flawed table = new Flawed(family, ROWS, 1).blended();

        assertThat(table.select().rows()).isEqualTo(ROWS / 4);
        assertThat(table.observe(i -> table.at("x1", i)).select().rows()).isEqualTo(ROWS);
    }

    @Test
    void neighboursByChanceAreNoCopiesThoughTheirClassesAgree() {
        for (int seed = 0; seed < 30; seed++) {
            Flawed table = new Flawed(Family.BINOMIAL, 2 * ROWS, seed);
            Flawed.NULLS.subList(2, 6).forEach(name -> table.set(name, i -> i % 2));

            assertThat(table.observe(i -> 100 * table.at("x1", i)).select().rows())
                    .isEqualTo(2 * ROWS);
        }
    }

    @Test
    void aSubjectsRowsUnderTwoTreatmentsAreNoCopies() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1).jittered(2, 0.03).set("treated", i -> i % 2);

        assertThat(table.set("y", i -> table.at("y", i) + 0.1 * (i % 2 + table.random.nextGaussian()))
                        .select()
                        .rows())
                .isEqualTo(ROWS);
    }

    /** Neighbours along a line have the same residual wherever the model bends too little. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void rowsAlongOnePathAreNoCopies(int seed) {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, seed);
        Flawed.NULLS.forEach(name -> table.set(name, i -> table.at("x1", i) + 1e-5 * table.random.nextGaussian()));

        assertThat(table.set("y", i -> Math.sin(5 * table.at("x1", i)) + 0.01 * table.random.nextGaussian())
                        .select()
                        .rows())
                .isEqualTo(ROWS);
    }

    @Test
    void valuesThatTheLineExplainsAreNoCodes() {
        Flawed doses = new Flawed(Family.GAUSSIAN, ROWS, 1);
        doses.set("x1", i -> i % 10 == 0 ? 99 : i % 5).observe(i -> 0.3 * doses.at("x1", i));

        assertThat(doses.select().warnings()).isEmpty();
    }

    @Test
    void realValuesThatPassForCodesKeepTheirRowsAndTheirEffect() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        Selection found = table.set("x1", i -> i % 20 == 0 ? 99 : i % 5)
                .observe(i -> Math.min(8, table.at("x1", i)))
                .select();

        assertThat(found.rows()).isEqualTo(ROWS);
        assertThat(found.model().mean(new double[] {99, 0, 0, 0, 0, 0, 0})).isCloseTo(8, within(0.6));
    }

    @Test
    void yearsOfExperienceAreNoUnitsThoughTheyFixTheirSquare() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        double[] effects = table.wander(ROWS, 0);
        table.set("exper", i -> table.random.nextInt(30))
                .set("expersq", i -> Math.pow(table.at("exper", i), 2))
                .observe(i -> table.at("x1", i) + effects[(int) table.at("exper", i)]);

        assertThat(table.select().dependence()).isEqualTo(Noise.SCALAR);
    }

    @Test
    void aFarCellErasesNoWeakSlope() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        double[] noise = table.wander(ROWS, 0);
        table.set("y", i -> 0.17 * table.at("x1", i) + noise[i]);
        Coefficient clean =
                Objects.requireNonNull(table.select().average().coefficients().get("x1"));
        Selection found =
                table.set("x1", i -> i == 7 ? -999 : table.at("x1", i)).select();

        assertThat(clean.mean() / clean.sd()).isBetween(3.0, 5.0);
        assertThat(found.selected()).containsExactly("x1");
    }

    @Test
    void aFarCellInALevelOfItsOwnErasesNoSlope() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        table.set("x1", i -> i == 7 ? -999 : table.at("x1", i))
                .label("kind", i -> i == 7 ? "odd" : "k" + i % 8)
                .set("y", i -> table.at("y", i) + i % 2);

        assertThat(table.select().selected()).containsExactlyInAnyOrder("x1", "kind");
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "COUNT"})
    void numberedLevelsAreFoundAmongTheirLikenesses(Family family) {
        assertThat(IntStream.range(0, 4).mapToObj(seed -> {
                    Flawed table = new Flawed(family, 1500, seed);
                    double[] effects = table.wander(1500, 0);
                    table.set("x1", i -> table.random.nextInt(25)).observe(i -> effects[(int) table.at("x1", i)]);
                    Flawed.NULLS.forEach(name ->
                            table.set(name, i -> effects[(int) table.at("x1", i)] + table.at(name, i)));
                    return table.select();
                }))
                .noneMatch(Flawed::isWrong);
    }

    /** A depth's name does not say that it is a time. */
    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "COUNT"})
    void featuresThatWanderAlongAnyNumberAreSeldomSure(Family family) {
        assertThat(IntStream.range(0, 10)
                        .mapToObj(seed -> new Flawed(family, ROWS, seed)
                                .dependent(1, 0.97)
                                .set("depth", i -> 0.5 * i)
                                .shuffled()
                                .select())
                        .filter(Flawed::isWrong))
                .hasSizeLessThan(2);
    }

    /** The idle features are mostly their unit's own, and the units' number has no telling name. */
    @ParameterizedTest
    @ValueSource(ints = {12, 75})
    void featuresThatFollowUnnamedUnitsAreSeldomSure(int units) {
        assertThat(Stream.of(Family.GAUSSIAN, Family.COUNT)
                        .flatMap(family -> IntStream.range(0, 6).mapToObj(seed -> {
                            Flawed table = new Flawed(family, ROWS, seed).dependent(units, 1);
                            Flawed.NULLS.forEach(name ->
                                    table.set(name, i -> table.at(name, i) + 0.4 * table.random.nextGaussian()));
                            return table.set("batch", i -> Math.floorDiv(i, ROWS / units))
                                    .shuffled()
                                    .select();
                        }))
                        .filter(Flawed::isWrong))
                .hasSizeLessThan(2);
    }

    /** Each site numbers its patients from 1, and the idle features are mostly a patient's own. */
    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "MULTINOMIAL", "COUNT"})
    void unitsThatTakeTwoColumnsAreFoundAndCanBeNamed(Family family) {
        List<Selection> chosen = new ArrayList<>();
        for (int seed = 0; seed < 5; seed++) {
            Flawed table = new Flawed(family, ROWS, seed).dependent(60, 1);
            Flawed.NULLS.forEach(name -> table.set(name, i -> table.at(name, i) + 0.4 * table.random.nextGaussian()));
            table.label("site", i -> "s" + i / 100)
                    .set("patient", i -> Math.floorDiv(i % 100, 10))
                    .shuffled();
            chosen.add(table.select());
            Selection named = Occam.select(table.problem(), table.options().with("noise", "cells:site,patient"));

            assertThat(Flawed.isWrong(named)).isFalse();
        }

        assertThat(chosen)
                .noneMatch(Flawed::isWrong)
                .anyMatch(each -> each.dependence().equals(Noise.cells("patient", "site")));
    }

    /** The idle features are a patient's own and coarse, and nothing else tells whose a row is. */
    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "MULTINOMIAL", "COUNT"})
    void unitsWithoutALabelAreFoundByWhatTheirRowsShare(Family family) {
        for (int seed = 0; seed < 3; seed++) {
            Flawed table = new Flawed(family, ROWS, seed).dependent(60, 1);
            Flawed.NULLS.forEach(name -> table.set(name, i -> Math.rint(table.at(name, i))));
            Selection chosen = table.label("sex", i -> i / 10 % 2 == 0 ? "f" : "m")
                    .set("visit", i -> i % 3)
                    .shuffled()
                    .select();

            assertThat(Flawed.isWrong(chosen)).isFalse();
            assertThat(chosen.dependence().columns())
                    .isSubsetOf("sex", "x2", "x3", "x4", "x5", "x6", "x7")
                    .hasSizeGreaterThan(2);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void subtotalsAfterOrBeforeTheirGroupsAreLeftOut(boolean before) {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        Stream.concat(Stream.of("y", "x1"), Flawed.NULLS.stream())
                .forEach(name -> table.set(
                        name,
                        i -> i % 20 < 19
                                ? table.at(name, i) + 5
                                : IntStream.range(i - 19, i)
                                        .mapToDouble(row -> table.at(name, row) + 5)
                                        .sum()));
        Selection found = table.sortedBy(i -> before ? -i : i).select();

        assertThat(found.rows()).isEqualTo(ROWS / 20 * 19);
        assertThat(Flawed.isWrong(found)).isFalse();
    }

    /** Each file moves the idle features and the target by amounts of its own. */
    @ParameterizedTest
    @CsvSource({"GAUSSIAN, 2", "GAUSSIAN, 6", "BINOMIAL, 3", "MULTINOMIAL, 2", "COUNT, 6"})
    void stackedFilesAreFoundAndCanBeNamed(Family family, int files) {
        for (int seed = 0; seed < 3; seed++) {
            Flawed table = stacked(family, files, seed);
            Selection chosen = table.select();

            assertThat(chosen.dependence()).isEqualTo(Noise.BATCHES);
            assertThat(Flawed.isWrong(chosen)).isFalse();
            assertThat(Flawed.isWrong(
                            Occam.select(table.problem(), table.options().withNoise(Noise.BATCHES))))
                    .isFalse();
        }
    }

    @Test
    void aSavedModelTakesANewRowForOneOfANewBatch() {
        Model model = Model.fromJson(Occam.fit(
                        stacked(Family.GAUSSIAN, 6, 0).problem().withFeatures("x1", "x2"),
                        FitOptions.DEFAULTS.withNoise(Noise.BATCHES))
                .model()
                .toJson());

        // The files' effects are ±1.5, beside noise of sd 1.
        assertThat(model.predict(Map.of("x1", 0.0, "x2", 0.0)).sd()).isBetween(1.6, 2.3);
    }

    private static Flawed stacked(Family family, int files, long seed) {
        Flawed table = new Flawed(family, ROWS, seed);
        for (String name : Flawed.NULLS) {
            double[] shifts = table.wander(ROWS, 0);
            table.set(name, i -> table.at(name, i) + 2 * shifts[i * files / ROWS]);
        }
        return table.observe(i -> table.at("x1", i) + (i * files / ROWS % 2 == 0 ? 1.5 : -1.5));
    }

    @Test
    void aSavedModelKnowsEachCellAndValidationPartsNone() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        table.set("site", i -> i % 6).set("patient", i -> i / 6 % 10).observe(i -> (i + i / 6) % 2 == 0 ? 5 : -5);
        FitOptions options = FitOptions.DEFAULTS.with("noise", "cells:site,patient,ward");
        table.set("ward", i -> i % 2);
        Problem problem = table.problem().withFeatures("x1");
        Model model = Model.fromJson(Occam.fit(problem, options).model().toJson());

        assertThat(Stream.of(0.0, 1.0, 77.0)
                        .map(patient -> model.mean(Map.of("x1", 0.0, "site", 2.0, "patient", patient, "ward", 0.0))))
                .satisfiesExactly(
                        even -> assertThat(even).isCloseTo(5, within(1.0)),
                        odd -> assertThat(odd).isCloseTo(-5, within(1.0)),
                        unseen -> assertThat(unseen).isCloseTo(0, within(1.0)));
        assertThat(Validation.of(problem, 3, part -> Occam.fit(part, options))
                        .forecast()
                        .error())
                .isGreaterThan(5);
    }

    /** Each state adopts the idle policies in some year, and its surveyed rows share shocks that last (Bertrand, Duflo and Mullainathan 2004). */
    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "COUNT"})
    void placeboPoliciesInAYearlySurveyAreNotSure(Family family) {
        assertThat(IntStream.range(0, 4).mapToObj(seed -> {
                    Flawed table = new Flawed(family, 1500, seed);
                    double[] shocks = table.wander(75, 0.9);
                    for (String name : Flawed.NULLS) {
                        int[] starts = table.random.ints(15, 3, 18).toArray();
                        table.set(name, i -> i / 5 % 20 < starts[i / 100] ? 0 : 1);
                    }
                    return table.label("state", i -> "s" + i / 100)
                            .set("year", i -> 2000 + i / 5 % 20)
                            .observe(i -> table.at("x1", i) + shocks[i / 5])
                            .shuffled()
                            .select();
                }))
                .noneMatch(Flawed::isWrong)
                .anyMatch(each -> each.dependence().parts().contains(Noise.panel("state", "year")));
    }

    @Test
    void theNumberOfADesignsRunIsNoUnit() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        table.set("run", i -> (5 * i + 3) % 8)
                .set("x1", i -> i & 1)
                .set("a", i -> i >> 1 & 1)
                .set("b", i -> i >> 2 & 1)
                .observe(i -> 0.6 * table.at("x1", i) + 0.8 * table.at("a", i) - 0.5 * table.at("b", i));

        assertThat(table.shuffled().select().selected()).containsExactlyInAnyOrder("x1", "a", "b");
    }

    @Test
    void theNextWholeNumberBelowIsNoCode() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        table.set("x1", i -> i % 10 == 0 ? -2 : -(i % 2)).observe(i -> 2 * Math.max(-1, table.at("x1", i)));

        assertThat(table.select().warnings()).isEmpty();
    }

    /** Six features that are constant within ten sites can imitate the sites' effects. */
    @ParameterizedTest
    @EnumSource(names = {"BINOMIAL", "COUNT"})
    void featuresOfAFewSitesAreSeldomSure(Family family) {
        assertThat(IntStream.range(0, 20)
                        .mapToObj(seed -> new Flawed(family, ROWS, seed)
                                .dependent(10, 1)
                                .label("site", i -> "s" + i / 60)
                                .shuffled()
                                .select())
                        .filter(Flawed::isWrong))
                .hasSizeLessThan(3);
    }

    /** With scalar noise, a third of these tables are sure of an idle feature. */
    @Test
    void rowsThatAreLargeInEveryColumnMakeNoFeatureSure() {
        assertThat(IntStream.range(0, 20)
                        .mapToObj(seed -> {
                            Flawed table = new Flawed(Family.GAUSSIAN, ROWS, seed);
                            double[] logSizes = table.wander(ROWS, 0);
                            Stream.concat(Stream.of("y", "x1"), Flawed.NULLS.stream())
                                    .forEach(name ->
                                            table.set(name, i -> table.at(name, i) * Math.exp(0.7 * logSizes[i])));
                            return table.select();
                        })
                        .filter(Flawed::isWrong))
                .hasSizeLessThan(3);
    }

    @Test
    void aSpreadThatGrowsBothWaysOrWithTwoColumnsIsFound() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        table.set(
                "y",
                i -> table.at("x1", i)
                        + table.random.nextGaussian()
                                * (0.3 + Math.abs(table.at("x2", i)))
                                * Math.exp(table.at("x3", i) / 2));

        assertThat(table.select().dependence().columns()).containsExactlyInAnyOrder("x2", "x3");
    }

    @Test
    void zerosThatContinueTheLineAreNoCodes() {
        Flawed hours = new Flawed(Family.GAUSSIAN, ROWS, 1);
        hours.set("x1", i -> i % 6 == 0 ? 0 : 25 + i % 23).observe(i -> hours.at("x1", i) / 10);

        assertThat(hours.select().warnings()).isEmpty();
    }

    @Test
    void aModelForecastsEachNumberedLevelAfterItIsSaved() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        Model model = Model.fromJson(table.set("x1", i -> i % 20)
                .observe(i -> i % 2 == 0 ? 3 : -3)
                .select()
                .model()
                .toJson());

        assertThat(IntStream.range(0, 20))
                .allSatisfy(code -> assertThat(model.mean(new double[] {code, 0, 0, 0, 0, 0, 0}))
                        .isCloseTo(code % 2 == 0 ? 3 : -3, within(0.7)));
    }

    /** Tents span the bends, and an order that hides this from the factorisation gives an exact fit. */
    @ParameterizedTest
    @ValueSource(ints = {30, 46, 58})
    void manyNumberedLevelsLeaveTheNoiseUnexplained(int levels) {
        Flawed table = new Flawed(Family.GAUSSIAN, 30 * levels, 1);
        double[] effects = table.wander(30 * levels, 0);
        Selection found = table.set("x1", i -> Math.floorDiv(9 * (i % levels), 8))
                .observe(i -> effects[i % levels])
                .shuffled()
                .select();
        double variance = StatUtils.populationVariance(effects, 0, levels);

        assertThat(found.average().rSquared()).isCloseTo(variance / (1 + variance), within(0.06));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void aCurveInAnyOneClassIsFound(int curved) {
        Flawed table = new Flawed(Family.MULTINOMIAL, 900, 1);
        table.set(
                "y",
                i -> table.random.nextDouble() * (1 + 3 * Math.exp(0.6 * (1 - Math.pow(table.at("x1", i), 2)))) < 1
                        ? curved
                        : (curved + 1 + table.random.nextInt(3)) % 4);

        assertThat(table.select().shapes().names()).containsExactly("curve(x1)");
    }

    /** A line through a skewed amount is far too sure of some rows, whose residuals would hide its curve. */
    @ParameterizedTest
    @EnumSource(names = {"BINOMIAL", "ORDINAL", "SUCCESSES"})
    void theLogarithmOfAnAmountIsFoundAmongSkewedLikenesses(Family family) {
        assertThat(IntStream.range(0, 4)
                        .mapToObj(seed -> skewed(new Flawed(family, 2000, seed)).select()))
                .noneMatch(Flawed::isWrong);
    }

    @Test
    void chosenFormsCombine() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        double[] effects = table.wander(150, 1);
        table.set(
                        "y",
                        i -> table.at("x1", i)
                                + (effects[i] + table.random.nextGaussian()) * Math.exp(table.at("x2", i) / 2))
                .label("patient", i -> "p" + i / 4)
                .shuffled();

        assertThat(table.select().dependence().parts())
                .containsExactlyInAnyOrder(Noise.clusters("patient"), Noise.variance("x2"));
    }

    /** The table is too long to be held, so its batches are whitened one by one. The named noise holds all the rows. */
    @ParameterizedTest
    @ValueSource(strings = {"ar1+variance:x2", "ar1+variance:x2+nugget"})
    void aLongTableUnderSeveralFormsHasTheCoefficientsOfTheNamedNoise(String noise) {
        Flawed table = new Flawed(Family.GAUSSIAN, 300_000, 1);
        double[] unseen = table.wander(1, 0.8);
        table.set(
                "y",
                i -> table.at("x1", i)
                        + (noise.endsWith("nugget")
                                ? unseen[i] + table.random.nextGaussian() * Math.exp(table.at("x2", i) / 4)
                                : unseen[i] * Math.exp(table.at("x2", i) / 4)));
        Selection chosen = table.select();
        Distribution named = Occam.fit(table.problem().withFeatures("x1"), FitOptions.DEFAULTS.with("noise", noise))
                .coefficient("x1");
        Coefficient found =
                Objects.requireNonNull(chosen.average().coefficients().get("x1"));

        assertThat(chosen.dependence().parts())
                .containsExactlyInAnyOrderElementsOf(Noise.parse(noise).parts());
        assertThat(found.mean()).isCloseTo(named.mean(), within(named.sd() / 4));
        assertThat(found.sd()).isCloseTo(named.sd(), withinPercentage(2));
    }

    /** Effects are drawn about as the prior has them, so among features given a probability near p, that share must matter. */
    @ParameterizedTest
    @EnumSource(names = {"BINOMIAL", "POISSON"})
    void aFamilysProbabilitiesAreCalibrated(Family family) {
        double[][] bins = new double[3][3];
        for (int seed = 0; seed < 150; seed++) {
            Flawed table = new Flawed(family, 100, seed);
            // One row's information is ¼ for even odds and μ = e for the counts, and the table scales its signal by 1.5
            // or 0.6.
            double sd = family == Family.BINOMIAL ? 2 / 1.5 : Math.exp(-0.5) / 0.6;
            double[] weights = IntStream.range(0, 7)
                    .mapToDouble(j -> table.random.nextDouble() < 0.2 ? sd * table.random.nextGaussian() : 0)
                    .toArray();
            table.observe(i -> IntStream.range(0, 7)
                    .mapToDouble(j -> weights[j] * table.at("x" + (j + 1), i))
                    .sum());
            Occam.select(
                            table.problem(),
                            table.options()
                                    .with("model-prior", "bernoulli:0.2")
                                    .withNoise(Noise.SCALAR)
                                    .withOutliers(Outliers.KEEP))
                    .inclusion()
                    .forEach((name, p) -> {
                        double[] bin = bins[p < 0.05 ? 0 : p < 0.95 ? 1 : 2];
                        bin[0] += p;
                        bin[1] += weights[name.charAt(1) - '1'] == 0 ? 0 : 1;
                        bin[2] += p * (1 - p);
                    });
        }

        assertThat(Arrays.asList(bins))
                .allSatisfy(bin -> assertThat(bin[1]).isCloseTo(bin[0], within(1 + 3 * Math.sqrt(bin[2]))));
    }

    /** With 16 chains an error is a t with 15 degrees of freedom, and the largest of the seven is stated. */
    @ParameterizedTest
    @EnumSource(names = {"BINOMIAL", "MULTINOMIAL", "COUNT"})
    void theSamplersStatedErrorHoldsOverManySeeds(Family family) {
        Flawed table = new Flawed(family, 80, 3);
        table.set("x2", i -> table.at("x1", i) + 0.3 * table.at("x2", i));
        SelectOptions options = table.options().withNoise(Noise.SCALAR);
        Map<String, Double> exact = Occam.select(table.problem(), options.withSearch(Search.EXHAUSTIVE))
                .inclusion();
        List<Double> errors = new ArrayList<>();
        for (int seed = 0; seed < 30; seed++) {
            Selection sampled = Occam.select(
                    table.problem(), options.withSearch(Search.SAMPLE).withSeed(seed));
            exact.forEach((name, p) -> errors.add(Math.abs(sampled.inclusion().getOrDefault(name, 0.0) - p)
                    / sampled.average().search().error()));
        }

        assertThat(errors.stream().filter(error -> error > 3).count()).isLessThanOrEqualTo(2);
        assertThat(errors.stream().mapToDouble(error -> error * error).average().orElseThrow())
                .isLessThan(1.15);
    }
}
