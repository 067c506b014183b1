package occam.core.encoding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.cells.DateStyle;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.encoding.screen.Shapes;
import occam.core.linalg.Dense;
import occam.core.table.Column;
import occam.core.table.Table;
import org.jspecify.annotations.Nullable;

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

    private static final int MOST_SHAPE_ROWS = 10_000;

    TableDesign learn() {
        choice.candidates.stream()
                .filter(column ->
                        column.type() == Column.Type.DATE && !choice.named(column.name()) && !options.nonlinear())
                .forEach(column -> notes.setAside(column.name(), Unusable.DATES));
        NumericIdentifiers.find(table, remaining(), choice, notes, execution);
        if (needsSurvey()) {
            return surveyed();
        }
        return design(encoding(
                remaining().stream().map(column -> number(column, null, false)).toList(), choice.roles));
    }

    /** Adds the terms of {@code --curves} and {@code --nonlinear}, which are learnt from a sample of the encoded rows. */
    TableDesign withShapes(TableDesign design, Levels levels) {
        if (options.nonlinear() && !intercept) {
            throw new InvalidInputException(
                    "--nonlinear centres its pairs, which needs an intercept. Leave out --no-intercept, or use --curves.");
        }
        if (choice.curved.isEmpty() && !options.nonlinear()) {
            return design;
        }
        choice.curved.forEach(design.layout()::term);
        List<Feature> features = design.encoding().features();
        Dataset rows = Samples.of(design, MOST_SHAPE_ROWS, execution);
        List<Feature> added = new ArrayList<>(Shapes.curves(features, rows, choice.curved, intercept));
        if (options.nonlinear()) {
            added.addAll(Shapes.screened(
                    features, rows, responses(rows.target()), choice.curved, !levels.shrunk(), execution));
        }
        return design.with(added);
    }

    /** The order of three classes or more means nothing, so each is screened against the rest. */
    private List<double[]> responses(double[] target) {
        if (table instanceof CodedTarget coded && coded.labels().size() > 2) {
            return List.of(
                    Dense.tabulate(coded.labels().size(), target.length, (code, i) -> target[i] == code ? 1 : 0));
        }
        return List.of(target);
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

    private Encoding encoding(List<Feature> features, List<Role> roles) {
        List<Role> styled = roles.stream()
                .map(role -> role.kind() == Role.Kind.DATE ? dated(role) : role)
                .toList();
        return new Encoding(choice.target, choice.logged.contains(choice.target), features, styled, notes.errors());
    }

    private Feature number(Column column, @Nullable Double fill, boolean flagged) {
        String name = column.name();
        return new NumericFeature(name, column.type() == Column.Type.DATE, choice.logged.contains(name), fill, flagged);
    }

    /** A column that is set aside must cost no rows, so if it had gaps the others are counted again without it. */
    private TableDesign surveyed() {
        while (true) {
            Survey survey = Survey.of(table, remaining(), choice, options.missing(), execution);
            if (setAside(survey, column -> judgeAllRows(column, survey))) {
                continue;
            }
            if (options.missing() == Missing.FAIL && survey.gaps.dropped() > 0) {
                failAtFirstGap();
            }
            survey.gaps.requireEnough();
            if (!setAside(survey, column -> judgeRowsKept(column, survey))) {
                boolean complete = survey.gaps.byColumn().keySet().stream().allMatch(notes::isSetAside);
                Missing rule = options.missing() != Missing.AUTO
                        ? options.missing()
                        : complete ? Missing.DROP : Missing.IMPUTE;
                return new Learner(table, choice, intercept, options.withMissing(rule), execution, notes)
                        .design(survey);
            }
        }
    }

    private void failAtFirstGap() {
        List<Column> inputs = Survey.inputs(remaining(), choice);
        table.scan(inputs, execution, cells -> new Gaps(inputs, 0, Missing.FAIL).keep(cells), kept -> {});
    }

    /** Sets aside the columns that cannot be used, and returns whether that brings dropped rows back. */
    private boolean setAside(Survey survey, Function<Column, Optional<Unusable>> judge) {
        boolean rowsReturn = false;
        for (Column column : remaining()) {
            Optional<Unusable> reason = judge.apply(column);
            if (reason.isPresent()) {
                notes.setAside(column.name(), reason.get());
                rowsReturn |= !options.missing().fills() && survey.missing(column) > 0;
            }
        }
        return rowsReturn;
    }

    private Optional<Unusable> judgeAllRows(Column column, Survey survey) {
        return judgeGaps(column, survey.gaps.kept() + survey.gaps.dropped(), survey.missing(column))
                .or(() -> column.type() == Column.Type.LABEL
                        ? Categories.judge(column.name(), survey.labels(column), choice.named(column.name()))
                        : Optional.empty());
    }

    private Optional<Unusable> judgeRowsKept(Column column, Survey survey) {
        if (column.type() == Column.Type.LABEL) {
            return categories(column, survey).judge(choice.named(column.name()));
        }
        return judgeGaps(column, survey.gaps.kept(), survey.numbers(column).missing);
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

    private Categories categories(Column column, Survey survey) {
        return new Categories(
                column.name(),
                survey.labels(column),
                options.missing(),
                leastRows(column, survey.gaps.kept()),
                choice.isKeptWhole(column.name()) || options.interactions().involves(column.name())
                        ? Levels.POOLED
                        : choice.levels);
    }

    private TableDesign design(Survey survey) {
        Optional<Column> standsForIntercept = remaining().stream()
                .filter(column -> !intercept && column.type() == Column.Type.LABEL)
                .min(Comparator.comparing(Column::name));
        List<Feature> features = new ArrayList<>();
        Map<String, NumberTally> tallies = new HashMap<>();
        for (Column column : remaining()) {
            if (column.type() == Column.Type.LABEL) {
                boolean baseline = !standsForIntercept.equals(Optional.of(column));
                features.add(categories(column, survey).feature(baseline, notes));
            } else {
                NumberTally tally = survey.numbers(column);
                Double fill = options.missing() == Missing.IMPUTE ? tally.mean : null;
                features.add(number(column, fill, tally.missing >= leastRows(column, survey.gaps.kept())));
                tallies.put(column.name(), tally);
            }
        }
        List<Fill> fills = fills(features, survey);
        features.addAll(new Products(List.copyOf(features), tallies, intercept, notes).generate(options));
        return design(encoding(features, survey.withLevels(choice.roles, notes)).withFills(fills));
    }

    /** Flags on every feature that has gaps show where those are. */
    private List<Fill> fills(List<Feature> features, Survey survey) {
        Set<String> gappy = survey.gaps.byColumn().keySet();
        if (options.missing() != Missing.IMPUTE
                || features.stream().map(Feature::name).noneMatch(gappy::contains)) {
            return List.of();
        }
        List<Feature> flagged = features.stream()
                .map(feature -> gappy.contains(feature.name()) ? withFlag(feature) : feature)
                .toList();
        Encoding plain = new Encoding(choice.target, flagged, List.of());
        return Fills.of(Samples.of(design(plain), Integer.MAX_VALUE, execution), flagged);
    }

    private static Feature withFlag(Feature feature) {
        if (feature instanceof CategoricalFeature c) {
            return new CategoricalFeature(c.name(), c.levels(), c.pooled(), c.shares(), c.baseline(), true, true);
        }
        return feature instanceof NumericFeature n
                ? new NumericFeature(n.name(), n.date(), n.logged(), n.fill(), true)
                : feature;
    }

    /** Notes how a role's dates were written, if they came from text. */
    private Role dated(Role role) {
        Map<String, Double> days = new LinkedHashMap<>();
        if (table.notations().containsKey(role.column())) {
            List<Column> both = List.of(
                    new Column(role.column(), Column.Type.VERBATIM), new Column(role.column(), Column.Type.DATE));
            Samples.readWhile(table, both, execution, cells -> {
                for (int row = 0; row < cells.size() && days.size() < DATES_READ; row++) {
                    String cell = cells.text(0)[row];
                    if (cell != null && !Double.isNaN(cells.numbers(1)[row])) {
                        days.put(cell.strip(), cells.numbers(1)[row]);
                    }
                }
                return days.size() < DATES_READ;
            });
        }
        DateStyle style = DateStyle.of(days);
        return style.equals(DateStyle.ISO) ? role : new Role(role.column(), role.kind(), List.of(style.pattern()));
    }
}
