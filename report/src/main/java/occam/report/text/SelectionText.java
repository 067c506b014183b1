package occam.report.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Term;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.family.Family;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.pipeline.Selection;
import occam.report.Formulas;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.format.Terminal;
import occam.selection.Coefficient;
import occam.selection.ForcedEffect;
import occam.selection.GPrior;
import occam.selection.ModelAverage;
import occam.selection.NoiseChoice;
import occam.selection.PriorInclusion;
import occam.selection.RankedModel;
import occam.selection.ScaleChoice;
import occam.selection.Search;
import occam.selection.SearchReport;
import occam.selection.SelectOptions;
import occam.selection.Substitutes;

/** A selection at a glance: the features, the top models, and how they were found. */
public final class SelectionText {
    /** Past this many features, the improbable ones are counted and not listed. */
    private static final int MOST_FEATURES = 50;

    private static final int LEAST_FEATURES = 15;
    /** About a line of names. A spectrum can have dozens of near copies, which JSON lists in full. */
    private static final int MOST_SUBSTITUTES = 10;

    private static final int MOST_NAMED = 12;
    private static final int MOST_KEPT = 40;
    private static final int ON_A_SCREEN = 15;
    private static final int FEW = 10;
    private static final int MOST_SPELLED = 50;
    private static final double DOUBT = 0.1;
    private static final int MOST_NOISE_PARAMETERS = 8;
    private static final double IMPROBABLE = 0.01;

    private SelectionText() {}

    /** Returns the text for a terminal: the answer, the features that are in or in doubt, three models, and what was decided. */
    public static String of(Selection selection) {
        return text(selection, false);
    }

    /** Returns that text with every leading feature and every ranked model. */
    public static String inFull(Selection selection) {
        return text(selection, true);
    }

    private static String text(Selection selection, boolean full) {
        List<ResultTable> tables =
                new ArrayList<>(EffectsText.table(selection).stream().toList());
        if (!rankedFeatures(selection).isEmpty()) {
            tables.add(features(selection, full ? leadingFeatures(selection) : onOneScreen(selection)));
        }
        tables.addAll(CurvesText.tables(selection));
        FamilyText.ratios(selection)
                .filter(ratios -> full || ratios.rowCount() <= FEW)
                .ifPresent(tables::add);
        tables.add(
                full || selection.average().options().describeGiven().containsKey("top")
                        ? topModels(selection)
                        : threeModels(selection));
        return Terminal.paragraph(answer(selection)) + "\n" + Layouts.of(tables, summary(selection));
    }

    /** Returns what to keep, and how well that fits the rows that it was chosen on. */
    public static String answer(Selection selection) {
        ModelAverage average = selection.average();
        List<String> best = rankedFeatures(selection).stream()
                .filter(Set.copyOf(selection.selected())::contains)
                .toList();
        String fit = selection.auc().isPresent()
                ? "has AUC = " + Numbers.fixed(selection.auc().getAsDouble(), 3)
                : selection.response().isPresent()
                        ? "explains " + Numbers.fixed(100 * average.rSquared(), 1) + "% of the deviance"
                        : "has R² = " + Numbers.fixed(average.rSquared(), 3) + scale(selection);
        return "Keep " + (best.isEmpty() ? "none" : Numbers.count(best.size())) + " of "
                + Numbers.count(rankedFeatures(selection).size(), "feature") + " for "
                + average.layout().target()
                + (average.forced().isEmpty() ? "" : ", beside " + Layouts.shortened(average.forced(), MOST_NAMED))
                + (best.isEmpty() ? "." : ": " + Layouts.shortened(best, MOST_KEPT) + ".")
                + (selection.selected().isEmpty() || !Double.isFinite(average.rSquared())
                        ? ""
                        : " On these rows that model " + fit
                                + (average.options().noise().absorbed().isEmpty()
                                                && selection
                                                        .dependence()
                                                        .effects()
                                                        .isEmpty()
                                        ? "."
                                        : ", apart from the levels' effects."));
    }

    /** Returns the words, if any, that follow an R². */
    static String scale(Selection selection) {
        return selection.scale().map(scale -> " " + scale.phrase()).orElse("");
    }

    /** Those in doubt come before the sure ones, which the answer names. */
    private static List<String> onOneScreen(Selection selection) {
        List<String> ranked = rankedFeatures(selection);
        Set<String> best = Set.copyOf(selection.selected());
        Map<String, Double> inclusion = selection.inclusion();
        Set<String> shown = ranked.stream()
                .filter(name -> ranked.size() <= ON_A_SCREEN
                        || best.contains(name)
                        || inclusion.getOrDefault(name, 0.0) >= DOUBT
                        || ranked.subList(0, 3).contains(name))
                .sorted(Comparator.comparing(name -> inclusion.getOrDefault(name, 0.0) > 1 - DOUBT / 2
                        ? 1
                        : inclusion.getOrDefault(name, 0.0) >= DOUBT ? 0 : 2))
                .limit(ON_A_SCREEN)
                .collect(Collectors.toSet());
        return ranked.stream().filter(shown::contains).toList();
    }

    /** A long model is told by how it differs from the best. */
    private static ResultTable threeModels(Selection selection) {
        List<RankedModel> models = selection.topModels().stream().limit(3).toList();
        List<String> best = models.get(0).features();
        return models(
                models,
                features -> list(best).length() <= MOST_SPELLED
                        ? list(features)
                        : features.equals(best)
                                ? "the best model"
                                : Stream.of(lacking("with ", features, best), lacking("without ", best, features))
                                        .flatMap(Optional::stream)
                                        .collect(Collectors.joining("; ")));
    }

    private static Optional<String> lacking(String word, List<String> these, List<String> those) {
        return Optional.of(these.stream().filter(name -> !those.contains(name)).toList())
                .filter(names -> !names.isEmpty())
                .map(names -> word + list(names));
    }

    /** Returns the sentences of {@link #of}. */
    public static List<String> summary(Selection selection) {
        ModelAverage average = selection.average();
        List<String> sentences = new ArrayList<>();
        sentences.addAll(sets(selection));
        selection
                .relevant()
                .map(all -> all.stream()
                        .filter(Predicate.not(Set.copyOf(selection.selected())::contains))
                        .toList())
                .filter(more -> !more.isEmpty())
                .ifPresent(more -> sentences.add("For a model downstream, such as a tree, --keep relevant adds "
                        + Layouts.shortened(more, MOST_NAMED) + "."));
        sentences.addAll(noise(selection));
        selection
                .shortfall()
                .ifPresent(share -> sentences.add(
                        "Many features matter a little: those of the best model retain only " + Math.round(100 * share)
                                + "% of what the full forecast explains. --keep forecast:0.95 keeps enough for 95%."));
        FamilyText.sentence(selection, selection.dispersion()).ifPresent(sentences::add);
        sentences.add(method(average));
        return sentences;
    }

    /** Returns what is known of the scale and the noise, as sentences. */
    static List<String> noise(Selection selection) {
        return Stream.concat(
                        selection
                                .noise()
                                .map(noise ->
                                        noise(selection.average().options().noise(), noise))
                                .stream(),
                        selection.decisions().stream()
                                .filter(decision -> decision instanceof ScaleChoice
                                        || decision instanceof NoiseChoice
                                        || (decision.stage() == Decision.Stage.NOISE
                                                && !decision.warns()
                                                && selection.response().isPresent()
                                                && !selection.noiseParameters().isEmpty()))
                                .map(Decision::reason))
                .toList();
    }

    /** Returns the priors and the search, as a sentence. */
    static String method(ModelAverage average) {
        return priors(average) + "; " + absorbing(average.options().noise()) + search(average.search())
                + (average.options().screenedOut() == 0
                        ? ""
                        : ", without the " + Numbers.count(average.options().screenedOut(), "feature")
                                + " that a screen dropped")
                + ".";
    }

    /** Returns a line that names the features which the selection's model keeps. */
    public static String kept(Selection selection) {
        return Terminal.paragraph("Kept: " + list(selection.bestModel().selected()) + ".");
    }

    /** Returns the features that are not forced, most probable first. */
    public static List<String> rankedFeatures(Selection selection) {
        Map<String, Double> inclusion = selection.inclusion();
        List<String> ranked = new ArrayList<>(inclusion.keySet());
        ranked.removeAll(
                selection.effects().values().stream().map(ForcedEffect::feature).toList());
        // Rounded, so that duplicates keep the table's order.
        ranked.sort(Comparator.comparingLong(name -> -Math.round(1e12 * inclusion.getOrDefault(name, 0.0))));
        return ranked;
    }

    /** Returns the features that are worth listing, most probable first. */
    public static List<String> leadingFeatures(Selection selection) {
        Map<String, Double> inclusion = selection.inclusion();
        List<String> ranked = rankedFeatures(selection);
        if (ranked.size() <= MOST_FEATURES) {
            return ranked;
        }
        Set<String> best = Set.copyOf(selection.selected());
        List<String> leading = new ArrayList<>();
        for (String name : ranked) {
            boolean probable = inclusion.getOrDefault(name, 0.0) >= IMPROBABLE && leading.size() < MOST_FEATURES;
            if (probable || leading.size() < LEAST_FEATURES || best.contains(name)) {
                leading.add(name);
            }
        }
        return leading;
    }

    /** Returns the features by inclusion probability, with their averaged coefficients. */
    public static ResultTable features(Selection selection) {
        return features(selection, leadingFeatures(selection));
    }

    private static ResultTable features(Selection selection, List<String> shown) {
        ModelAverage average = selection.average();
        Map<String, Coefficient> coefficients = average.coefficients();
        List<String> ranked = rankedFeatures(selection);
        Set<String> best = Set.copyOf(selection.selected());
        Set<String> forced = Set.copyOf(average.forced());
        Map<String, String> columns = selection.shapes().besides(soleColumns(selection));
        Formulas formulas = new Formulas(selection.encoding());
        ResultTable.Builder<String> table = ResultTable.of(
                        "Which features matter for " + average.layout().target(), ranked)
                .text("Feature", name -> name);
        if (average.options().namesModelPrior()) {
            addPrior(table, average.priorInclusion(), name -> name, Numbers::probability);
        }
        table.probability("Inclusion", name -> selection.inclusion().getOrDefault(name, 0.0))
                .bar(name -> selection.inclusion().getOrDefault(name, 0.0))
                .text("Best model", name -> forced.contains(name) ? "always" : best.contains(name) ? "yes" : "");
        Map<String, String> shapes = shapes(selection);
        if (!shapes.isEmpty()) {
            table.text("Shape", name -> shapes.getOrDefault(name, ""))
                    .note("A curved or paired feature's coefficient is its overall slope; --report draws its effect.");
        }
        table.number("Coefficient", moment(coefficients, columns, Coefficient::mean), Layouts::ifKnown)
                .number("sd", moment(coefficients, columns, Coefficient::sd), Layouts::ifKnown)
                .inTerminal(shown, rest(selection, shown));
        if (columns.entrySet().stream()
                .anyMatch(each -> !formulas.shown(each.getValue()).equals(each.getKey()))) {
            table.formula("Multiplies", name -> columns.getOrDefault(name, ""), formulas);
        }
        if (selection.response().filter(response -> response.outputs() > 1).isPresent()) {
            table.note("A feature has a coefficient for each class after the first; --details lists them.");
        } else if (!columns.keySet()
                .containsAll(selection
                        .shapes()
                        .besides(average.layout().terms().stream()
                                .filter(term -> !term.isEffect())
                                .map(Term::name)
                                .toList()))) {
            table.note(
                    CurvesText.tables(selection).isEmpty()
                            ? "A categorical feature has a coefficient for each level; --details lists them."
                            : "A curve or a category has several coefficients; --details lists them.");
        }
        return table.build();
    }

    private static String rest(Selection selection, List<String> shown) {
        return selection.selected().stream()
                        .allMatch(name -> shown.contains(name)
                                || selection.average().forced().contains(name))
                ? "less probable feature"
                : "surely kept or improbable feature";
    }

    /** Returns, by column, what the best model has of the curves and pairs that were found. */
    private static Map<String, String> shapes(Selection selection) {
        Map<String, String> shapes = new HashMap<>();
        for (String term : selection.shapes().names().stream()
                .filter(selection.average().best().features()::contains)
                .toList()) {
            List<String> columns = selection.shapes().columnsOf(term);
            columns.forEach(column -> shapes.merge(
                    column,
                    columns.size() == 1 ? "curved" : "paired",
                    (one, other) -> one.equals(other) ? one : "curved, paired"));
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
    private static Map<String, String> soleColumns(Selection selection) {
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

    private static ToDoubleFunction<String> moment(
            Map<String, Coefficient> coefficients, Map<String, String> columns, ToDoubleFunction<Coefficient> part) {
        return name -> Optional.ofNullable(columns.get(name))
                .map(coefficients::get)
                .map(part::applyAsDouble)
                .orElse(Double.NaN);
    }

    /** Returns the top models. */
    public static ResultTable topModels(Selection selection) {
        return models(selection.topModels(), SelectionText::list);
    }

    private static ResultTable models(List<RankedModel> models, Function<List<String>, String> spelled) {
        return ResultTable.ofRows("Top models", models.size())
                .count("Rank", row -> row + 1)
                .probability("Probability", row -> models.get(row).probability())
                .fromLog("Bayes factor", row -> models.get(row).logBayesFactor())
                .text("Features", row -> spelled.apply(models.get(row).features()))
                .build();
    }

    /** Returns the clause, if any, that names the absorbed columns. */
    static String absorbing(Noise noise) {
        return noise.absorbed().isEmpty() ? "" : "effects of " + String.join(", ", noise.absorbed()) + " absorbed, ";
    }

    static String list(List<String> features) {
        return features.isEmpty() ? "(none)" : String.join(", ", features);
    }

    /** A credible set speaks for the substitutes that it overlaps, unless several of those are needed. */
    private static List<String> sets(Selection selection) {
        List<Substitutes> several = selection.average().substitutes().stream()
                .filter(set -> set.needed() > 1)
                .toList();
        List<Substitutes> told = new ArrayList<>(several);
        Stream.concat(
                        selection.sets().stream().filter(set -> set.features().size() > 1),
                        selection.average().substitutes().stream())
                .forEach(set -> {
                    if (told.stream().allMatch(other -> Collections.disjoint(other.features(), set.features()))) {
                        told.add(set);
                    }
                });
        return IntStream.range(0, told.size())
                .mapToObj(i -> i > several.size() && selection.keepsEnoughOf(told.get(i))
                        ? "Likewise one of " + Layouts.shortened(told.get(i).features(), MOST_SUBSTITUTES) + " ("
                                + Numbers.probability(told.get(i).probability()) + ")."
                        : advice(told.get(i), selection.keepsEnoughOf(told.get(i))))
                .toList();
    }

    private static String advice(Substitutes set, boolean kept) {
        String names = Layouts.shortened(set.features(), MOST_SUBSTITUTES);
        boolean one = set.needed() == 1;
        String count = one ? "one" : String.valueOf(set.needed());
        String need =
                count + (one ? " is" : " are") + " needed with probability " + Numbers.probability(set.probability());
        return kept
                ? "Keep at least " + count + " of " + names + ": they "
                        + (one ? "are near-duplicates that" : "stand in for each other and")
                        + " split their probability, and " + need + "."
                : "Of " + names + ", " + need + ", but --keep leaves fewer. Loosen it to keep what they carry.";
    }

    private static String noise(Noise form, FittedNoise noise) {
        String parameters = noise.described().entrySet().stream()
                .filter(entry -> !entry.getKey().startsWith("ratio["))
                .limit(MOST_NOISE_PARAMETERS)
                .map(entry -> entry.getKey() + " = " + Numbers.significant(entry.getValue()))
                .collect(Collectors.joining(", "));
        return "Noise " + form + (parameters.isEmpty() ? "" : ", as on the best model: " + parameters) + ".";
    }

    /** A family's g grows with a deviance that only counts can have. */
    static boolean mayRaiseG(SelectOptions options) {
        return !options.isTextbook()
                && options.family().filter(Family::hasClasses).isEmpty();
    }

    private static String priors(ModelAverage average) {
        SelectOptions options = average.options();
        boolean laplace = options.family().orElse(Family.GAUSSIAN) != Family.GAUSSIAN
                && !options.g().equals(GPrior.BIC);
        return (laplace && options.g().equals(GPrior.AUTO)
                        ? "Zellner's prior with g " + (mayRaiseG(options) ? "≥ n" : "= n")
                        : weightPrior(options, average.rows()))
                + (ownVariances(average).isEmpty()
                        ? ""
                        : ", and a variance of its own for each category of many levels")
                + (laplace ? ", by Laplace's approximation" : "") + "; model prior " + modelPrior(average);
    }

    /** A prior that was resolved for the table may have numbers of many digits. */
    static String modelPrior(ModelAverage average) {
        return Pattern.compile("\\d+\\.\\d{5,}")
                .matcher(average.modelPrior().toString())
                .replaceAll(number ->
                        Numbers.significant(Double.parseDouble(number.group())).replace(",", ""));
    }

    /** Returns the features whose levels are shrunk by a variance of their own. */
    static List<String> ownVariances(ModelAverage average) {
        return average.options().isTextbook()
                        || !average.options().weightPrior().equals(WeightPrior.ZELLNER)
                ? List.of()
                : average.layout().terms().stream()
                        .filter(term -> term.shrunk() && !average.forced().contains(term.name()))
                        .map(Term::name)
                        .toList();
    }

    static String weightPrior(SelectOptions options, long rows) {
        double minG = options.minG().orElse((double) rows);
        if (options.weightPrior().equals(WeightPrior.ZELLNER)) {
            return "Zellner's prior with "
                    + (options.g().equals(GPrior.AUTO)
                            ? "g ≥ " + Numbers.brief(minG) + " by evidence"
                            : "g = " + options.g());
        }
        String bound = minG > 0 ? " ≤ " + Numbers.brief(rows / minG) + " beta" : "";
        return "Weight prior " + options.weightPrior() + " with alpha"
                + (options.fixed().alpha().isEmpty()
                        ? bound + " by evidence"
                        : " = " + options.fixed().alpha());
    }

    static String search(SearchReport search) {
        String method = Words.spelling(search.method()) + " search of " + Numbers.count(search.models(), "model");
        String ranking = search.method() == Search.BEST && search.rankingProven() ? "ranking proven, " : "";
        String error = Numbers.significant(search.error(), 2);
        return method + ": " + ranking
                + switch (search.accuracy()) {
                    case EXACT -> "exact";
                    case CONDITIONAL, INTEGRATED -> "every model counted";
                    case BOUNDED -> "every probability is guaranteed to within " + error;
                    case SAMPLED -> "probabilities sampled, with standard errors up to " + error;
                }
                + (search.shapes() == 0
                        ? ""
                        : search.shapes() == 1
                                ? ", given the noise's estimated shape"
                                : ", over " + search.shapes() + " shapes of the noise");
    }
}
