package occam.core.encoding;

import static occam.core.encoding.Encodings.labels;
import static occam.core.encoding.Encodings.learn;
import static occam.core.encoding.Encodings.options;
import static occam.core.encoding.Encodings.table;
import static occam.core.encoding.Encodings.warnings;
import static occam.core.encoding.Encodings.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.ColumnSummary.Use;
import occam.core.encoding.labels.LabelTally;
import occam.core.table.MemoryTable;
import occam.core.table.RowTable;
import occam.core.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnChoiceTest {
    private static final Table MIXED = table(4).numbers("Weight, kg", 60, 70, 80, 75)
            .numbers("shop", 10, 9, 10, 9)
            .dates(
                    "day",
                    IntStream.rangeClosed(2, 5)
                            .mapToObj(d -> LocalDate.of(1970, 1, d))
                            .toArray(LocalDate[]::new))
            .labels("code", words("a1 b2 _ d4"))
            .labels("note", "went up a bit", "", "", "no one knows why")
            .build();

    @Test
    void aCompleteTableOfNumbersIsReadExactlyOnce() {
        AtomicInteger passes = new AtomicInteger();
        List<double[]> rows =
                IntStream.range(0, 10).mapToObj(i -> new double[] {i, i}).toList();
        TableDesign design = learn(new RowTable(List.of("x", "y"), () -> {
            passes.incrementAndGet();
            return rows.iterator();
        }));

        assertThat(design.load(Execution.SERIAL).size()).isEqualTo(10);
        assertThat(design.census(Execution.SERIAL).droppedRows()).isZero();
        assertThat(passes).hasValue(1);
    }

    @Test
    void unusableColumnsAreSetAsideAndCostNoRows() {
        TableDesign design = learn(MIXED, "missing", "fail");

        assertThat(design.layout().termNames()).containsExactly("Weight, kg", "shop");
        assertThat(design.census(Execution.SERIAL).rows()).isEqualTo(4);
        assertThat(warnings(design)).contains("\"day\": dates", "\"code\": an identifier", "\"note\": free text");
        assertThat(design.census(Execution.SERIAL).columns())
                .extracting(ColumnSummary::use)
                .containsExactly(Use.TARGET, Use.NUMERIC, Use.NUMERIC, Use.SET_ASIDE, Use.SET_ASIDE, Use.SET_ASIDE);
    }

    @Test
    void namesMatchInAnyCaseAndMayHoldCommas() {
        TableDesign design = learn(MIXED, "features", "DAY,weight, KG");

        assertThat(design.layout().termNames()).containsExactly("Weight, kg", "day");
        assertThat(Encodings.column(design, "day")).containsExactly(1, 2, 3, 4);
        assertThatThrownBy(() -> learn(MIXED, "ignore", "shpo")).hasMessageContaining("Did you mean \"shop\"");
    }

    @Test
    void theTargetMustBeANumberAndNothingElse() {
        assertThatThrownBy(() -> learn(MIXED, "features", "y,shop")).hasMessageContaining("out of withFeatures");
        assertThatThrownBy(() -> Encoding.learn(MIXED, "day", List.of(), true, options(), Execution.SERIAL))
                .hasMessageContaining("holds dates");
    }

    @Test
    void aRoleIsAFeatureOnlyIfNamed() {
        List<Role> roles = List.of(Role.label("SHOP"), Role.number("day"));
        Dataset data = Encoding.learn(MIXED, "y", roles, true, options(), Execution.SERIAL)
                .load(Execution.SERIAL);
        Layout named = Encoding.learn(MIXED, "y", roles, true, options("features", "shop"), Execution.SERIAL)
                .layout();

        assertThat(data.layout().termNames()).containsExactly("Weight, kg");
        assertThat(data.layout().roles())
                .containsExactly(
                        new Role("shop", Role.Kind.LABEL, List.of("9", "10")),
                        new Role("day", Role.Kind.DATE, List.of()));
        assertThat(data.role("shop")).containsExactly(1, 0, 1, 0);
        assertThat(named.termNames()).containsExactly("shop");
    }

    @Test
    void anAnalysisMayKeepARoleAmongTheFeatures() {
        List<Role> roles = List.of(Role.number("shop"));
        Dataset data = Encoding.learn(
                        MIXED, "y", roles, List.of("SHOP"), Levels.POOLED, true, options(), Execution.SERIAL)
                .load(Execution.SERIAL);

        assertThat(data.layout().termNames()).containsExactly("Weight, kg", "shop");
        assertThat(data.role("shop")).containsExactly(10, 9, 10, 9).isEqualTo(data.column(1));
    }

    @Test
    void aRoleMayHaveMoreLevelsThanAFeature() {
        int rows = 2 * LabelTally.MAX_LABELS;
        Table table = table(rows)
                .labels("person", labels(rows, i -> Integer.toString(rows - 1 - i)))
                .build();
        Dataset data = Encoding.learn(table, "y", List.of(Role.label("person")), true, options(), Execution.DEFAULTS)
                .load(Execution.DEFAULTS);

        assertThat(data.role("person")).startsWith(rows - 1.0, rows - 2.0).endsWith(1, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "id, 1, false",
        "customer_id, 37, false",
        "PassengerId, 1, false",
        "index, 1, false",
        "ID_client, 1, false",
        "year, 1, true",
        "paid, 1, true",
        "COVID, 37, true",
        "index, 37, true",
        "ID_mm, 3, true",
        "id, 0.5, true"
    })
    void aNumberIsAnIdentifierOnlyIfItsNameAndValuesBothSaySo(String name, double step, boolean feature) {
        Table table = table(50)
                .numbers(
                        name,
                        IntStream.range(0, 50).mapToDouble(i -> 1900 + step * i).toArray())
                .build();

        assertThat(learn(table).layout().termNames().contains(name)).isEqualTo(feature);
        assertThat(learn(table, "features", name).layout().termNames()).containsExactly(name);
    }

    @ParameterizedTest
    @CsvSource({"Zip, true", "postal_code, true", "StoreCode, true", "barcodes read, false", "unzipped, false"})
    void aNameThatSuggestsCodesIsQuestionedUnlessTheUserHasSpoken(String name, boolean questioned) {
        Table table = table(4).numbers(name, 2139, 94110, 2139, 10001).build();

        assertThat(warnings(learn(table)).contains("suggests codes")).isEqualTo(questioned);
        assertThat(warnings(learn(table, "numeric", name))).isEmpty();
    }

    @Test
    void aDateJoinsTheOtherFeaturesWhenItIsCalledNumeric() {
        assertThat(learn(MIXED, "numeric", "Day").layout().termNames()).containsExactly("Weight, kg", "shop", "day");
        assertThatThrownBy(() -> learn(MIXED, "powers", "day:2"))
                .hasMessageContaining("set aside: dates", "withNumeric");
        assertThatThrownBy(() -> learn(MIXED, "numeric", "code").load(Execution.SERIAL))
                .hasMessageContaining("\"a1\" is not a finite number");
        assertThatThrownBy(() -> learn(MIXED, "numeric", "shop", "categorical", "shop"))
                .hasMessageContaining("in both");
    }

    @Test
    void repeatedNumericCodesStayButAreQuestioned() {
        TableDesign design =
                learn(table(6).numbers("store_id", 1, 2, 3, 1, 2, 3).build());

        assertThat(design.layout().termNames()).containsExactly("store_id");
        assertThat(warnings(design)).contains("--categorical");
    }

    @Test
    void fiftyThousandColumnsCanAllBeNamed() {
        int width = 50_000;
        MemoryTable table = MemoryTable.of(new double[3][width], new double[3]);
        List<String> names =
                IntStream.rangeClosed(1, width).mapToObj(j -> "X" + j).toList();

        assertThat(learn(table, "features", String.join(",", names), "missing", "impute")
                        .load(Execution.SERIAL)
                        .layout()
                        .width())
                .isEqualTo(width);
    }

    @Test
    void optionsReadBackWhatTheyDescribe() {
        EncodingOptions options = options(
                "features",
                "a,b",
                "ignore",
                "c",
                "categorical",
                "b",
                "missing",
                "impute",
                "min-level-rows",
                "7",
                "interactions",
                "a:b",
                "powers",
                "2,a:4");
        EncodingOptions copy = EncodingOptions.DEFAULTS;
        for (var option : options.describe().entrySet()) {
            copy = copy.with(option.getKey(), option.getValue());
        }

        assertThat(copy).isEqualTo(options).isNotEqualTo(EncodingOptions.DEFAULTS);
        assertThatThrownBy(() -> options("mising", "drop")).hasMessageContaining("Did you mean \"missing\"");
    }
}
