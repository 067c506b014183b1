package occam.core.encoding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occam.core.Execution;
import occam.core.cells.DateStyle;
import occam.core.data.Role;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.encoding.labels.MergedLabels;
import occam.core.table.Column;
import occam.core.table.Table;

/** Learns an encoding from a table, reading no more of it than the columns and options call for. */
record Learner(
        Table table,
        ColumnChoice choice,
        boolean intercept,
        EncodingOptions options,
        Execution execution,
        ColumnNotes notes) {
    /** So many dates show whether days or months come first, and whether they are padded. */
    private static final int DATES_READ = 400;

    /** Fewer rows than this can follow their own noise. A short table asks for a twentieth of its rows, but two at least. */
    private static final int USUAL_LEAST_ROWS = 5;

    TableDesign learn() {
        choice.candidates.stream()
                .filter(column ->
                        column.type() == Column.Type.DATE && !choice.named(column.name()) && !options.nonlinear())
                .forEach(column -> notes.setAside(column.name(), Unusable.DATES));
        NumericIdentifiers.find(table, remaining(), choice, notes, execution);
        return needsSurvey() ? surveyed() : design(asRead());
    }

    private TableDesign design(Encoding encoding) {
        return new TableDesign(
                encoding,
                table,
                options.missing(),
                notes.summary(table, encoding),
                notes.warnings(),
                new LostLabels(notes.labelling(), encoding));
    }

    private List<Column> remaining() {
        return choice.candidates.stream()
                .filter(column -> !notes.isSetAside(column.name()))
                .toList();
    }

    private boolean needsSurvey() {
        return options.missing() == Missing.IMPUTE
                || options.generatesTerms()
                || remaining().stream().anyMatch(column -> column.type() == Column.Type.LABEL)
                || choice.roles.stream().anyMatch(role -> role.kind() == Role.Kind.LABEL);
    }

    private Encoding asRead() {
        List<NumericFeature> features = remaining().stream()
                .map(column -> new NumericFeature(
                        column.name(),
                        column.type() == Column.Type.DATE,
                        choice.logged.contains(column.name()),
                        null,
                        false))
                .toList();
        return new Encoding(
                choice.target,
                choice.logged.contains(choice.target),
                features,
                choice.roles.stream()
                        .map(role -> role.kind() == Role.Kind.DATE ? dated(role) : role)
                        .toList(),
                notes.errors());
    }

    /** A column that is set aside must cost no rows, so if it had gaps the others are counted again without it. */
    private TableDesign surveyed() {
        while (true) {
            List<Column> columns = remaining();
            Survey survey = Survey.of(table, columns, choice, options.missing(), execution);
            if (setAside(columns, survey, false)) {
                continue;
            }
            if (options.missing() == Missing.FAIL && survey.gaps.dropped() > 0) {
                failAtFirstGap();
            }
            survey.gaps.requireEnough();
            if (!setAside(columns, survey, true)) {
                Missing rule = options.missing() != Missing.AUTO
                        ? options.missing()
                        : survey.gaps.byColumn().keySet().stream().allMatch(notes::isSetAside)
                                ? Missing.DROP
                                : Missing.IMPUTE;
                Learner decided = new Learner(table, choice, intercept, options.withMissing(rule), execution, notes);
                return decided.design(decided.encoding(columns, survey));
            }
        }
    }

    private void failAtFirstGap() {
        List<Column> inputs = Survey.inputs(remaining(), choice);
        table.scan(inputs, execution, cells -> new Gaps(inputs, 0, Missing.FAIL).keep(cells), kept -> {});
    }

    /**
     * Sets aside the columns that cannot be used, and returns whether that brings dropped rows back.
     *
     * @param byRowsKept whether to judge by the rows kept, once those are known, or by all the rows
     */
    private boolean setAside(List<Column> columns, Survey survey, boolean byRowsKept) {
        boolean rowsReturn = false;
        for (int j = 0; j < columns.size(); j++) {
            Column column = columns.get(j);
            Optional<Unusable> reason = notes.isSetAside(column.name())
                    ? Optional.empty()
                    : byRowsKept ? judgeRowsKept(column, j, survey) : judgeAllRows(column, j, survey);
            if (reason.isPresent()) {
                notes.setAside(column.name(), reason.get());
                rowsReturn |= !options.missing().fills() && survey.gaps.missing(j) > 0;
            }
        }
        return rowsReturn;
    }

    private Optional<Unusable> judgeAllRows(Column column, int j, Survey survey) {
        return judgeGaps(column, survey.gaps.kept() + survey.gaps.dropped(), survey.gaps.missing(j))
                .or(() -> column.type() == Column.Type.LABEL
                        ? Categories.judge(column.name(), survey.labels(j), choice.named(column.name()))
                        : Optional.empty());
    }

    private Optional<Unusable> judgeRowsKept(Column column, int j, Survey survey) {
        if (column.type() == Column.Type.LABEL) {
            return categories(column, j, survey).judge(choice.named(column.name()));
        }
        return judgeGaps(column, survey.gaps.kept(), survey.numbers(j).missing);
    }

    private Optional<Unusable> judgeGaps(Column column, long rows, long missing) {
        long present = rows - missing;
        return present < Math.min((double) rows, leastRows(column, rows))
                ? Optional.of(present == 0 ? Unusable.EMPTY : Unusable.NEARLY_EMPTY)
                : Optional.empty();
    }

    /** Returns how many rows a level or a flag of this column needs. A forced column must stand for itself exactly. */
    private double leastRows(Column column, long rows) {
        if (choice.isKeptWhole(column.name())) {
            return 1;
        }
        return options.minLevelRows() > 0
                ? options.minLevelRows()
                : Math.max(2, Math.min(USUAL_LEAST_ROWS, rows / 20.0));
    }

    private Categories categories(Column column, int j, Survey survey) {
        return new Categories(
                column.name(),
                survey.labels(j),
                options.missing(),
                leastRows(column, survey.gaps.kept()),
                choice.isKeptWhole(column.name()) || options.interactions().involves(column.name())
                        ? Levels.POOLED
                        : choice.levels);
    }

    private Encoding encoding(List<Column> columns, Survey survey) {
        Optional<Column> standsForIntercept = remaining().stream()
                .filter(column -> !intercept && column.type() == Column.Type.LABEL)
                .min(Comparator.comparing(Column::name));
        List<Feature> features = new ArrayList<>();
        Map<String, NumberTally> tallies = new HashMap<>();
        for (int j = 0; j < columns.size(); j++) {
            Column column = columns.get(j);
            if (notes.isSetAside(column.name())) {
                continue;
            }
            if (column.type() == Column.Type.LABEL) {
                boolean baseline = !standsForIntercept.equals(Optional.of(column));
                features.add(categories(column, j, survey).feature(baseline, notes));
            } else {
                features.add(numeric(column, survey.numbers(j), survey.gaps.kept()));
                tallies.put(column.name(), survey.numbers(j));
            }
        }
        List<Fill> fills = fills(features, survey);
        features.addAll(new Products(List.copyOf(features), tallies, intercept, notes).generate(options));
        return new Encoding(
                        choice.target,
                        choice.logged.contains(choice.target),
                        features,
                        rolesWithLevels(survey),
                        notes.errors())
                .withFills(fills);
    }

    /** Flags on every feature that has gaps show where those are. */
    private List<Fill> fills(List<Feature> features, Survey survey) {
        Set<String> gappy = survey.gaps.byColumn().keySet();
        if (options.missing() != Missing.IMPUTE
                || features.stream().map(Feature::name).noneMatch(gappy::contains)) {
            return List.of();
        }
        List<Feature> flagged = features.stream()
                .map(feature -> !gappy.contains(feature.name())
                        ? feature
                        : feature instanceof NumericFeature n
                                ? new NumericFeature(n.name(), n.date(), n.logged(), n.fill(), true)
                                : feature instanceof CategoricalFeature c
                                        ? new CategoricalFeature(
                                                c.name(), c.levels(), c.pooled(), c.shares(), c.baseline(), true, true)
                                        : feature)
                .toList();
        return Fills.of(
                Samples.of(
                        design(new Encoding(choice.target, false, flagged, List.of())), Integer.MAX_VALUE, execution),
                flagged);
    }

    private Feature numeric(Column column, NumberTally tally, long rows) {
        Double fill = options.missing() == Missing.IMPUTE ? tally.mean : null;
        return new NumericFeature(
                column.name(),
                column.type() == Column.Type.DATE,
                choice.logged.contains(column.name()),
                fill,
                tally.missing >= leastRows(column, rows));
    }

    private List<Role> rolesWithLevels(Survey survey) {
        List<Role> roles = new ArrayList<>();
        for (Role role : choice.roles) {
            MergedLabels levels = survey.roleLabels(roles.size()).levels();
            levels.warning(role.column()).ifPresent(notes::warn);
            roles.add(
                    role.kind() == Role.Kind.DATE
                            ? dated(role)
                            : new Role(
                                    role.column(),
                                    role.kind(),
                                    List.copyOf(levels.rows().keySet())));
        }
        return roles;
    }

    /** Notes how a role's dates were written, if they came from text. */
    private Role dated(Role role) {
        Map<String, Double> days = new LinkedHashMap<>();
        if (table.notations().containsKey(role.column())) {
            List<Column> both = List.of(
                    new Column(role.column(), Column.Type.VERBATIM), new Column(role.column(), Column.Type.DATE));
            table.scan(both, execution, cells -> cells, cells -> {
                for (int row = 0; row < cells.size() && days.size() < DATES_READ; row++) {
                    String cell = cells.text(0)[row];
                    if (cell != null && !Double.isNaN(cells.numbers(1)[row])) {
                        days.put(cell.strip(), cells.numbers(1)[row]);
                    }
                }
            });
        }
        DateStyle style = DateStyle.of(days);
        return style.equals(DateStyle.ISO) ? role : new Role(role.column(), role.kind(), List.of(style.pattern()));
    }
}
