package occam.report.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import occam.core.data.Term;
import occam.pipeline.Selection;
import occam.report.Presentation;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.selection.Coefficient;
import occam.selection.ForcedEffect;
import occam.selection.ModelAverage;
import occam.selection.PooledPosterior;
import occam.selection.SelectOptions;

/** A selection in the one table that a model-averaging paper prints, with what a reader needs to repeat it in its notes. */
public final class JournalTable {
    /** The table's title, from which the names of its exported files come. */
    public static final String TITLE = "Model averaging results";

    /** A category with more coefficients than this takes one row. */
    private static final int MOST_LEVELS = 10;

    /** A coefficient or, without a column, a feature whose coefficients are not listed. */
    private record Row(String feature, Optional<String> column) {}

    private final Selection selection;
    private final ModelAverage average;
    private final Presentation presentation;
    private final Map<String, Coefficient> coefficients;
    private final Map<String, ForcedEffect> effects;

    private JournalTable(Selection selection, Presentation presentation) {
        this.selection = selection;
        this.average = selection.average();
        this.presentation = presentation.naming(average.layout());
        this.coefficients = new HashMap<>(average.coefficients());
        this.effects = average.options().isTextbook() ? Map.of() : selection.effects();
        effects.forEach((column, own) ->
                coefficients.put(column, new Coefficient(own.feature(), own.mean(), own.sd(), own.mean(), own.sd())));
    }

    /** Returns the table, in the order of the data's columns. Its coefficients are standardised if the selection is. */
    public static ResultTable of(Selection selection, Presentation presentation) {
        JournalTable journal = new JournalTable(selection, presentation);
        return journal.table().relabelled(journal.presentation::label);
    }

    /** Returns the table with the features' own names in its rows, for a page that labels all its tables. */
    public static ResultTable unlabelled(Selection selection, Presentation presentation) {
        return new JournalTable(selection, presentation).table();
    }

    private ResultTable table() {
        Set<String> curves = new SelectionTables(selection).curveNames();
        List<Row> rows = new ArrayList<>();
        for (Term term : average.layout().terms()) {
            if (term.columns().size() > MOST_LEVELS || curves.contains(term.name())) {
                rows.add(new Row(term.name(), Optional.empty()));
            } else {
                term.columns().forEach(column -> rows.add(new Row(term.name(), Optional.of(column))));
            }
        }
        PooledPosterior pooled = average.pooled();
        ResultTable.Builder<Row> table =
                ResultTable.of(TITLE, rows).text("Feature", row -> row.column().orElse(row.feature()));
        notes(rows).forEach(table::note);
        SelectionTables.addPrior(table, average.priorInclusion(), Row::feature, this::probability);
        return table.number("Inclusion", row -> average.inclusion().getOrDefault(row.feature(), 0.0), this::probability)
                .number("Mean", moment(Coefficient::mean), this::number)
                .number("sd", moment(Coefficient::sd), this::number)
                .number("Mean if in", moment(Coefficient::meanIfIncluded), this::number)
                .number("sd if in", moment(Coefficient::sdIfIncluded), this::number)
                .number(
                        "Positive if in",
                        row -> row.column()
                                .filter(column -> !effects.containsKey(column)
                                        && average.inclusion().getOrDefault(row.feature(), 0.0) > 0)
                                .map(pooled::probabilityPositive)
                                .orElse(Double.NaN),
                        this::probability)
                .withNotesInCsv()
                .build();
    }

    private ToDoubleFunction<Row> moment(ToDoubleFunction<Coefficient> part) {
        return row -> row.column()
                .flatMap(column -> Optional.ofNullable(coefficients.get(column))
                        .map(moments -> part.applyAsDouble(moments)
                                * selection.standardScales().getOrDefault(column, 1.0)))
                .orElse(Double.NaN);
    }

    private String probability(double p) {
        return Double.isNaN(p) ? "" : Numbers.fixed(p, presentation.digits().orElse(3));
    }

    private String number(double value) {
        OptionalInt digits = presentation.digits();
        return digits.isEmpty() || Double.isNaN(value)
                ? Layouts.ifKnown(value)
                : Numbers.fixed(value, digits.getAsInt());
    }

    private List<String> notes(List<Row> rows) {
        SelectOptions options = average.options();
        List<String> notes = new ArrayList<>();
        notes.add(
                "Target: " + presentation.label(average.layout().target()) + ". " + Numbers.count(average.rows(), "row")
                        + leftOut(selection.summary().droppedRows(), "dropped for missing cells")
                        + leftOut(selection.setAside().size(), "set aside as far from the rest")
                        + leftOut(selection.copies(), "left out as copies")
                        + (selection.standardScales().isEmpty()
                                ? "; coefficients in the data's units."
                                : "; coefficients per standard deviation of the feature"
                                        + (selection.response().isPresent() ? "." : ", in those of the target.")));
        notes.add(
                "Prior and Inclusion are the probabilities that the feature is in the model, before and after the data. Mean and sd average over all models or, if in, over those that hold it. The probability of a positive sign is estimated from the top models and a sample of the rest.");
        List<String> limits = new ArrayList<>();
        if (!average.forced().isEmpty()) {
            limits.add("In every model: " + labels(average.forced()) + ".");
        }
        effects.forEach((column, own) -> {
            double scale = selection.standardScales().getOrDefault(column, 1.0);
            limits.add("The effect of " + presentation.label(column)
                    + " is adjusted for the features that predict it, with the 95% interval "
                    + number(scale * own.interval().lower()) + " to "
                    + number(scale * own.interval().upper()) + ".");
        });
        options.maxSize().ifPresent(size -> limits.add("At most " + Numbers.count(size, "feature") + " in a model."));
        options.groups().forEach(group -> limits.add("Only together: " + labels(group) + "."));
        options.exclusive().forEach(set -> limits.add("Never together: " + labels(set) + "."));
        if (rows.stream().anyMatch(row -> row.column().isEmpty())) {
            limits.add("The coefficients of curves and of categories with many levels are not listed.");
        }
        List<String> noise = SelectionText.noise(selection);
        String plain = FamilyText.sentence(selection, selection.dispersion()).orElse("Noise scalar.");
        limits.addAll(noise.isEmpty() ? List.of(plain) : noise);
        limits.add(MethodsText.brief(average));
        notes.add(String.join(" ", limits));
        if (!average.search().converged()) {
            notes.add("The search did not reach its tolerance.");
        }
        return notes;
    }

    private String labels(List<String> names) {
        return names.stream()
                .map(average.layout()::named)
                .map(term -> presentation.label(term.name()))
                .collect(Collectors.joining(", "));
    }

    private static String leftOut(long count, String why) {
        return count == 0 ? "" : ", with " + Numbers.count(count) + " more " + why;
    }
}
