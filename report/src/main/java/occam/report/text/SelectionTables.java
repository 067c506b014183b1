package occam.report.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.data.Term;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.CurveFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.probability.Distribution;
import occam.pipeline.Curvature;
import occam.pipeline.Selection;
import occam.report.Formulas;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.selection.Coefficient;
import occam.selection.ForcedEffect;
import occam.selection.ModelAverage;
import occam.selection.PriorInclusion;
import occam.selection.RankedModel;

/** A selection's features in the order in which reports list them, and the tables of its answer. */
public final class SelectionTables {
    /** Past this many features, the improbable ones are counted and not listed. */
    private static final int MOST_FEATURES = 50;

    private static final int LEAST_FEATURES = 15;
    private static final double IMPROBABLE = 0.01;
    private static final int ON_A_SCREEN = 15;
    private static final double DOUBT = 0.1;
    private static final int MOST_SPELLED = 50;
    private static final int FEW = 10;
    private static final double SELDOM_USED = 0.05;

    private final Selection selection;
    private final ModelAverage average;
    private final Set<String> best;

    /** Takes a selection. */
    public SelectionTables(Selection selection) {
        this.selection = selection;
        this.average = selection.average();
        this.best = Set.copyOf(selection.selected());
    }

    /** Returns the tables for a terminal: those of one screen or, in full, every leading feature and ranked model. */
    List<ResultTable> forTerminal(boolean full) {
        List<ResultTable> tables = new ArrayList<>(List.of(effects(), features(full ? leading() : onOneScreen())));
        tables.addAll(curves());
        ratios().stream().filter(ratios -> full || ratios.rowCount() <= FEW).forEach(tables::add);
        tables.add(full || average.options().describeGiven().containsKey("top") ? topModels() : threeModels());
        return tables.stream().filter(table -> table.rowCount() > 0).toList();
    }

    /** Returns the question that the selection answers. */
    public String title() {
        return "Which features matter for " + average.layout().target();
    }

    double inclusion(String feature) {
        return selection.inclusion().getOrDefault(feature, 0.0);
    }

    /** Returns the features that are not forced, most probable first. */
    public List<String> ranked() {
        List<String> ranked = new ArrayList<>(selection.inclusion().keySet());
        selection.effects().values().forEach(effect -> ranked.remove(effect.feature()));
        // Rounded, so that duplicates keep the table's order.
        ranked.sort(Comparator.comparingLong(name -> -Math.round(1e12 * inclusion(name))));
        return ranked;
    }

    /** Returns the features that are worth listing, most probable first. */
    public List<String> leading() {
        List<String> ranked = ranked();
        List<String> leading = new ArrayList<>();
        for (String name : ranked) {
            boolean probable = inclusion(name) >= IMPROBABLE && leading.size() < MOST_FEATURES;
            if (ranked.size() <= MOST_FEATURES || probable || leading.size() < LEAST_FEATURES || best.contains(name)) {
                leading.add(name);
            }
        }
        return leading;
    }

    /** Those in doubt come before the sure ones, which the answer names. */
    private List<String> onOneScreen() {
        List<String> ranked = ranked();
        Set<String> shown = ranked.stream()
                .filter(name -> ranked.size() <= ON_A_SCREEN
                        || best.contains(name)
                        || inclusion(name) >= DOUBT
                        || ranked.subList(0, 3).contains(name))
                .sorted(Comparator.comparing(
                        name -> inclusion(name) > 1 - DOUBT / 2 ? 1 : inclusion(name) >= DOUBT ? 0 : 2))
                .limit(ON_A_SCREEN)
                .collect(Collectors.toSet());
        return ranked.stream().filter(shown::contains).toList();
    }

    /** Returns the features by inclusion probability, with their averaged coefficients. */
    public ResultTable features() {
        return features(leading());
    }

    private ResultTable features(List<String> shown) {
        Set<String> forced = Set.copyOf(average.forced());
        ResultTable.Builder<String> table = ResultTable.of(title(), ranked()).text("Feature", name -> name);
        if (average.options().namesModelPrior()) {
            addPrior(table, average.priorInclusion(), name -> name, Numbers::probability);
        }
        boolean showsBest = best.stream().allMatch(name -> shown.contains(name) || forced.contains(name));
        table.inTerminal(shown, showsBest ? "less probable feature" : "surely kept or improbable feature")
                .probability("Inclusion", this::inclusion)
                .bar(this::inclusion)
                .text("Best model", name -> forced.contains(name) ? "always" : best.contains(name) ? "yes" : "");
        Map<String, String> shapes = shapes();
        if (!shapes.isEmpty()) {
            table.text("Shape", name -> shapes.getOrDefault(name, ""))
                    .note("A curved or paired feature's coefficient is its overall slope; --report draws its effect.");
        }
        addCoefficients(table);
        return table.build();
    }

    private void addCoefficients(ResultTable.Builder<String> table) {
        Map<String, Coefficient> coefficients = average.coefficients();
        Map<String, String> columns = selection.shapes().besides(soleColumns());
        Function<String, Optional<Coefficient>> own =
                name -> Optional.ofNullable(columns.get(name)).map(coefficients::get);
        table.number(
                "Coefficient", name -> own.apply(name).map(Coefficient::mean).orElse(Double.NaN), Layouts::ifKnown);
        table.number("sd", name -> own.apply(name).map(Coefficient::sd).orElse(Double.NaN), Layouts::ifKnown);
        Formulas formulas = new Formulas(selection.encoding());
        if (columns.entrySet().stream()
                .anyMatch(each -> !formulas.shown(each.getValue()).equals(each.getKey()))) {
            table.formula("Multiplies", name -> columns.getOrDefault(name, ""), formulas);
        }
        List<String> listed = average.layout().terms().stream()
                .filter(term -> !term.isEffect())
                .map(Term::name)
                .toList();
        if (selection.response().filter(response -> response.outputs() > 1).isPresent()) {
            table.note("A feature has a coefficient for each class after the first; --details lists them.");
        } else if (!columns.keySet().containsAll(selection.shapes().besides(listed))) {
            String several = askedForShapes()
                    ? "A curve or a category has several coefficients"
                    : "A categorical feature has a coefficient for each level";
            table.note(several + "; --details lists them.");
        }
    }

    /** Returns, by column, what the best model has of the curves and pairs that were found. */
    private Map<String, String> shapes() {
        Map<String, String> shapes = new HashMap<>();
        for (String term : selection.shapes().names()) {
            if (average.best().features().contains(term)) {
                List<String> columns = selection.shapes().columnsOf(term);
                String shape = columns.size() == 1 ? "curved" : "paired";
                columns.forEach(column ->
                        shapes.merge(column, shape, (one, other) -> one.equals(other) ? one : "curved, paired"));
            }
        }
        return shapes;
    }

    /** Adds the column of the features' prior probabilities, and says if they are estimates. */
    static <T> void addPrior(
            ResultTable.Builder<T> table,
            PriorInclusion prior,
            Function<T, String> feature,
            DoubleFunction<String> format) {
        table.number("Prior", row -> prior.probabilities().getOrDefault(feature.apply(row), Double.NaN), format);
        if (prior.error() > 0) {
            table.note("Prior probabilities are estimates, with standard errors up to "
                    + Numbers.significant(prior.error(), 2) + ".");
        }
    }

    /** Returns the column of each feature that has only one, apart from a flag for missing cells. */
    private Map<String, String> soleColumns() {
        Map<String, String> sole = new HashMap<>();
        for (Feature feature : selection.encoding().features()) {
            List<String> columns = feature.term().columns();
            boolean flagged = feature instanceof NumericFeature number
                    ? number.flagged()
                    : feature instanceof CategoricalFeature category && category.flagged();
            if (columns.size() == (flagged ? 2 : 1) && !feature.term().isEffect()) {
                sole.put(feature.name(), columns.get(0));
            }
        }
        return sole;
    }

    /** Returns the top models. */
    public ResultTable topModels() {
        return models(selection.topModels(), Layouts::list);
    }

    /** A long model is told by how it differs from the best. */
    private ResultTable threeModels() {
        List<RankedModel> models = selection.topModels().stream().limit(3).toList();
        List<String> first = models.get(0).features();
        boolean isShort = Layouts.list(first).length() <= MOST_SPELLED;
        return models(models, isShort ? Layouts::list : features -> difference(features, first));
    }

    private static String difference(List<String> features, List<String> first) {
        List<String> more = Layouts.without(features, first);
        List<String> fewer = Layouts.without(first, features);
        StringJoiner changes = new StringJoiner("; ").setEmptyValue("the best model");
        if (!more.isEmpty()) {
            changes.add("with " + Layouts.list(more));
        }
        if (!fewer.isEmpty()) {
            changes.add("without " + Layouts.list(fewer));
        }
        return changes.toString();
    }

    private static ResultTable models(List<RankedModel> models, Function<List<String>, String> spelled) {
        return ResultTable.ofRows("Top models", models.size())
                .count("Rank", row -> row + 1)
                .probability("Probability", row -> models.get(row).probability())
                .fromLog("Bayes factor", row -> models.get(row).logBayesFactor())
                .text("Features", row -> spelled.apply(models.get(row).features()))
                .build();
    }

    /** Returns the odds or rate ratios in the best model, unless the target is Gaussian. */
    public List<ResultTable> ratios() {
        if (selection.response().isEmpty()) {
            return List.of();
        }
        IntFunction<Distribution> posterior =
                average.coefficientsIn(average.best().features());
        List<Integer> held = IntStream.range(0, average.layout().width())
                .filter(j -> posterior.apply(j).variance() > 0)
                .boxed()
                .toList();
        Coefficients ratios = new Coefficients(selection, average.layout(), List.of(), false, held, posterior);
        return List.of(ratios.table(FamilyText.ratio(selection.family()) + "s in the best model")
                .build());
    }

    /** Returns the features that are curves, whose weights mean nothing one by one. */
    public Set<String> curveNames() {
        return selection.encoding().features().stream()
                .filter(CurveFeature.class::isInstance)
                .map(Feature::name)
                .collect(Collectors.toSet());
    }

    private boolean askedForShapes() {
        List<Term> terms = selection.encoding().layout().terms();
        return terms.stream().filter(term -> term.rivals() > 0).count()
                != selection.shapes().terms().size();
    }

    /** Returns each column's probability of being used and, for each curve, of each form; or nothing unless curves or pairs were asked for. */
    public List<ResultTable> curves() {
        if (!askedForShapes()) {
            return List.of();
        }
        Map<String, Curvature> forms = selection.curvature();
        Map<String, Double> used = new LinkedHashMap<>(selection.columnInclusion());
        forms.forEach((name, form) -> used.putIfAbsent(name, 1 - form.out()));
        List<String> ranked = new ArrayList<>(used.keySet());
        ranked.sort(Comparator.comparingLong(name -> -Math.round(1000 * used.getOrDefault(name, 0.0))));
        Function<String, Curvature> form =
                name -> forms.getOrDefault(name, new Curvature(1 - inclusion(name), inclusion(name), 0));
        return List.of(ResultTable.of("Columns and their shapes", ranked)
                .text("Column", name -> name)
                .probability("Used", name -> used.getOrDefault(name, 0.0))
                .probability("Out", name -> form.apply(name).out())
                .probability("Straight", name -> form.apply(name).straight())
                .probability("Curved", name -> form.apply(name).curved())
                .inTerminal(
                        name -> ranked.size() <= FEW || used.getOrDefault(name, 0.0) >= SELDOM_USED,
                        "less probable column")
                .note(
                        "Used counts every term with the column, pairs and parts of dates too. The other three are for its own effect.")
                .build());
    }

    /** Returns the effects of the forced features, as a paper reports them. It has no rows if none is forced. */
    public ResultTable effects() {
        String adjusted = selection.response().isEmpty()
                ? "Adjusted"
                : "On the log " + FamilyText.measure(selection.family()) + ", and adjusted";
        return effects("Effects on " + average.layout().target(), selection.effects())
                .note(
                        adjusted
                                + " for the features that predict them. They are causal only if no confounder is missing, and no feature is itself an outcome.")
                .build();
    }

    static ResultTable.Builder<Map.Entry<String, ForcedEffect>> effects(
            String title, Map<String, ForcedEffect> effects) {
        return ResultTable.of(title, List.copyOf(effects.entrySet()))
                .text("Feature", Map.Entry::getKey)
                .number("Effect", row -> row.getValue().mean())
                .number("sd", row -> row.getValue().sd())
                .interval("95% interval", row -> row.getValue().interval());
    }
}
