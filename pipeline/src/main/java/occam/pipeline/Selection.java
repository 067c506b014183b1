package occam.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.InvalidInputException;
import occam.core.data.Term;
import occam.core.encoding.Encoding;
import occam.core.encoding.Lookups;
import occam.core.encoding.Names;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.linalg.Dense;
import occam.core.predict.ErrorLaw;
import occam.core.probability.Distribution;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import occam.pipeline.model.Provenance;
import occam.selection.ForcedEffect;
import occam.selection.FoundShapes;
import occam.selection.GPrior;
import occam.selection.Influence;
import occam.selection.ModelAverage;
import occam.selection.ModelPrior;
import occam.selection.NoiseChoice;
import occam.selection.RankedModel;
import occam.selection.ScaleChoice;
import occam.selection.Searched;
import occam.selection.SelectOptions;
import occam.selection.Stages;
import occam.selection.Substitutes;
import occam.selection.forecast.MixedFit;
import org.jspecify.annotations.Nullable;

/** Which features matter. The common questions are answered here, and all the others by {@link #average}. */
public final class Selection implements Analysis {

    private final ModelAverage average;
    private final Map<String, Double> inclusion;
    private final Summary summary;
    private final Encoding encoding;
    private final Provenance provenance;
    private final Stages run;
    private final Searched search;
    private final SelectionForecast forecast;
    private final Keep rule;
    private final Asked asked;
    private final Optional<Shortlist> shortlist;
    private @Nullable Model model;

    /** What was worked out only because it was asked for. */
    private record Asked(Optional<Sensitivity> sensitivity, Optional<Influence> influence, Map<String, Double> scales) {
        static final Asked NOTHING = new Asked(Optional.empty(), Optional.empty(), Map.of());
    }

    Selection(Stages run, Summary summary, Encoding encoding, Provenance provenance) {
        this(
                run,
                new SelectionForecast(run.search()),
                summary,
                encoding,
                provenance,
                Keep.BEST,
                Asked.NOTHING,
                run.shapes().besides(run.search().average().inclusion()),
                Optional.empty());
    }

    /** Returns this selection of a shortlist as one of all the columns, in their order. Making the list took so many seconds. */
    Selection among(Shortlist list, List<String> columns, double seconds) {
        Map<String, Double> all = new LinkedHashMap<>();
        for (String column : columns) {
            Double probability = inclusion.getOrDefault(column, list.others().get(column));
            if (probability != null) {
                all.put(column, probability);
            }
        }
        all.putAll(inclusion);
        Summary whole =
                summary.after(list.whole() ? List.of() : List.of(list.decision().reason()), seconds);
        return new Selection(
                run,
                forecast,
                whole,
                encoding,
                provenance,
                rule,
                asked,
                Collections.unmodifiableMap(all),
                Optional.of(list));
    }

    private Selection(
            Stages run,
            SelectionForecast forecast,
            Summary summary,
            Encoding encoding,
            Provenance provenance,
            Keep rule,
            Asked asked,
            Map<String, Double> inclusion,
            Optional<Shortlist> shortlist) {
        this.shortlist = shortlist;
        this.rule = rule;
        this.asked = asked;
        this.run = run;
        this.average = run.search().average();
        this.inclusion = inclusion;
        this.summary = summary;
        this.encoding = encoding;
        this.provenance = provenance;
        this.search = run.search();
        this.forecast = forecast;
    }

    /** Returns the best model's features. The curves and pairs that were found count for the columns that they are made of. */
    public List<String> selected() {
        return shapes().besides(average.best().features());
    }

    /** Returns the smallest sets that each hold a feature that matters, with probability 0.95 or more: see {@link ModelAverage#sets}. */
    public List<Substitutes> sets() {
        return average.sets();
    }

    /** Returns the curves and pairs that were found. Their terms are in the {@link #average} and the {@link #topModels}. */
    public FoundShapes shapes() {
        return run.shapes();
    }

    /** Returns the features that {@link Keep#RELEVANT} keeps, for a model downstream. It is empty if there were only sums. */
    public Optional<List<String>> relevant() {
        return run.alone().isEmpty()
                ? Optional.empty()
                : Optional.of(Keep.RELEVANT.apply(FeatureScores.of(run, encoding, Map.of())));
    }

    /** Returns each feature's posterior probability of being in the model, in the table's order. */
    public Map<String, Double> inclusion() {
        return inclusion;
    }

    /** Returns, for each candidate column of the table, the probability that any term uses it: alone, curved or in a product. */
    public Map<String, Double> columnInclusion() {
        List<Term> terms = average.layout().terms();
        if (!average.layout().termNames().equals(encoding.layout().termNames())
                || shapes().terms().size() + encoding.inputs().size() == terms.size()) {
            return inclusion();
        }
        Map<String, List<String>> users = new LinkedHashMap<>();
        for (int term = 0; term < terms.size(); term++) {
            for (String column : encoding.inputsOf(term)) {
                users.computeIfAbsent(column, any -> new ArrayList<>())
                        .add(terms.get(term).name());
            }
        }
        Map<String, Double> used = new LinkedHashMap<>();
        users.forEach((column, features) -> used.put(column, average.probabilityOfAny(features)));
        return Collections.unmodifiableMap(used);
    }

    /** Returns, for each number or pair that was offered a curve, how probably it is out, straight or curved. */
    public Map<String, Curvature> curvature() {
        return Curvature.of(average, encoding);
    }

    /** Returns the most probable models, best first. */
    public List<RankedModel> topModels() {
        return average.topModels();
    }

    /** Returns the distribution of Σ weight × coefficient over encoded columns, pooled over the stored subsets. */
    public Distribution combination(Map<String, Double> weights) {
        return Model.of(encoding, search.pooled(), provenance).combination(weights);
    }

    @Override
    public Optional<Response> response() {
        return search.response();
    }

    /** Returns φ in a count's variance μ + φμ², as it was estimated on the best model, and otherwise 0. */
    public double dispersion() {
        return search.dispersion();
    }

    /** Returns the whole posterior over subsets. */
    public ModelAverage average() {
        return average;
    }

    /** Returns the form of the noise that the evidence chose, unless one was named or there were only sums. */
    public Optional<NoiseChoice> noiseChoice() {
        return Decision.among(run.decisions(), NoiseChoice.class).findAny();
    }

    /** Returns what each stage chose and why, in order. */
    @Override
    public List<Decision> decisions() {
        String why = average.options().family().isPresent()
                ? "as asked"
                : family() == Family.GAUSSIAN
                        ? "since the target is a number"
                        : "since the target has "
                                + response().orElseThrow().labels().size() + " labels";
        return Stream.concat(
                        Stream.of(new Decision.Note(
                                Decision.Stage.FAMILY,
                                family().toString(),
                                "Family " + family() + ", " + why + ".",
                                false)),
                        Stream.concat(shortlist.map(Shortlist::decision).stream(), run.decisions().stream()))
                .toList();
    }

    /** Returns the scale on which the features were ranked and R² is measured, unless it is the target's own. */
    public Optional<ScaleChoice> scale() {
        return Decision.among(run.decisions(), ScaleChoice.class).findAny();
    }

    @Override
    public Noise dependence() {
        return noiseChoice()
                .map(NoiseChoice::noise)
                .orElse(average.options().noise().forms());
    }

    /** Returns the hyperparameters of the noise, named or chosen, such as {@code rho} or the {@code sd} of a family's effects. */
    public Map<String, Double> noiseParameters() {
        return Collections.unmodifiableMap(search.parameters());
    }

    /** Returns the far rows that were set aside, as data rows counted from 1. */
    public List<Long> setAside() {
        return Decision.SetAside.among(run.decisions());
    }

    /** Returns the columns that probably leak the target. They stay candidates; a warning says what matters without them. */
    public List<String> leaks() {
        return Decision.among(run.decisions(), Decision.Leaked.class)
                .flatMap(found -> found.columns().stream())
                .toList();
    }

    /** Returns how many rows were left out as copies of others. */
    public long copies() {
        return Decision.among(run.decisions(), Decision.CopiedRows.class)
                .mapToLong(Decision.CopiedRows::count)
                .sum();
    }

    /** Returns a named noise precision as it was fitted on the best model, unless it is scalar. */
    public Optional<FittedNoise> noise() {
        return search.noise()
                .filter(fitted -> !average.options().noise().forms().equals(Noise.SCALAR));
    }

    /** Returns a copy whose {@link #model} keeps the features that the rule chooses. */
    public Selection keep(Keep choice) {
        return new Selection(run, forecast, summary, encoding, provenance, choice, asked, inclusion, shortlist);
    }

    /** Runs the search again under the usual choices of g and model prior, and returns a copy with the outcome. */
    public Selection withSensitivity() {
        return withSensitivity(Sensitivity.USUAL_G, Sensitivity.usualModelPriors(average));
    }

    /** Runs the search again for each pair of a g and a model prior, and returns a copy with the outcome. */
    public Selection withSensitivity(List<GPrior> gs, List<ModelPrior> modelPriors) {
        SelectOptions own = average.options();
        Sensitivity grid = Sensitivity.over(
                gs, modelPriors, own, options -> options.equals(own) ? average : search.again(options), run::effects);
        return with(new Asked(Optional.of(grid), asked.influence, asked.scales));
    }

    /** Returns a problem with the columns that were searched. */
    Problem listed(Problem problem) {
        return shortlist
                .map(list -> problem.withEncoding(list.problem().encoding()))
                .orElse(problem);
    }

    private Selection with(Asked more) {
        return new Selection(run, forecast, summary, encoding, provenance, rule, more, inclusion, shortlist);
    }

    /** As {@link #withInfluence(Problem, String)}: by the noise's cluster or unit, the first absorbed column, or else rows. */
    public Selection withInfluence(Problem problem) {
        return withInfluence(
                problem,
                Stream.concat(dependence().effects().stream(), average.options().noise().absorbed().stream())
                        .findFirst()
                        .orElse(Rereading.ROWS));
    }

    /**
     * Returns a copy that knows, for each feature, the row or cluster whose removal moves its probability most.
     *
     * @param problem the one that was analysed, whose rows are read into memory
     * @param by a column whose levels leave in turn, or {@code rows}
     */
    public Selection withInfluence(Problem problem, String by) {
        return with(new Asked(
                asked.sensitivity, Optional.of(new Rereading(listed(problem), run).influence(by)), asked.scales));
    }

    /** Returns which rows the probabilities rest on, if {@link #withInfluence} was asked for. */
    public Optional<Influence> influence() {
        return asked.influence;
    }

    /** Returns a copy with {@link #standardScales}, which its journal table then uses. The problem's table may be read again. */
    public Selection standardised(Problem problem) {
        return with(new Asked(asked.sensitivity, asked.influence, new Rereading(listed(problem), run).scales()));
    }

    /** Returns, by encoded column, its sd, over the target's if that is Gaussian, which standardises its coefficient. It is empty unless {@link #standardised}. */
    public Map<String, Double> standardScales() {
        return asked.scales;
    }

    /** Returns how inclusion moves with the priors, if {@link #withSensitivity} was asked for. */
    public Optional<Sensitivity> sensitivity() {
        return asked.sensitivity;
    }

    /** Returns whether the rule of {@link #keep} keeps as many of a set as are needed, which a tight one may not. */
    public boolean keepsEnoughOf(Substitutes set) {
        return rule.equals(Keep.BEST)
                || set.features().stream()
                                .filter(bestModel().selected()::contains)
                                .count()
                        >= set.needed();
    }

    @Override
    public Encoding encoding() {
        return encoding;
    }

    @Override
    public Summary summary() {
        return summary;
    }

    /** Returns the model, which predicts with a few large effects over many small ones and keeps the best subset's features. */
    @Override
    public synchronized Model model() {
        if (model == null) {
            model = finished(
                            Model.of(withEffects(), forecast.predictor(), provenance)
                                    .withAverage(forecast.about()),
                            encoding.logsTarget()
                                    ? Optional.empty()
                                    : search.forecasts().errors())
                    .withScores(
                            FeatureScores.of(run, encoding, forecast.retention().before()))
                    .keep(rule);
        }
        return model;
    }

    /** Returns {@code model().best()}, which keeps and transforms the same features, without fitting the forecast unless the rule needs it. */
    public Model bestModel() {
        return rule.forecast() > 0
                ? model().best()
                : finished(Model.of(withEffects(), search.bestPredictor(), provenance), Optional.empty())
                        .withScores(FeatureScores.of(run, encoding, Map.of()))
                        .keep(rule);
    }

    /** Returns one regression on the features that {@link #keep} chooses, with the best model's curves and pairs of those, and on no other. */
    public Model keptModel() {
        List<String> kept = bestModel().selected();
        Stream<String> shaped = average.best().features().stream()
                .filter(name -> !kept.contains(name) && kept.containsAll(shapes().columnsOf(name)));
        return finished(
                        Model.of(
                                withEffects(),
                                search.forecasts()
                                        .predictorOf(Stream.concat(kept.stream(), shaped)
                                                .toList()),
                                provenance),
                        Optional.empty())
                .withSelected(kept);
    }

    private Encoding withEffects() {
        return Lookups.ofEffects(encoding.plus(run.forecastShapes().features()), search.effects());
    }

    private Model related(Model bare) {
        return bare.withRelations(search.forecasts().plain(), bare.predictor().usedColumns());
    }

    private Model finished(Model bare, Optional<ErrorLaw> errors) {
        return related(bare).withForecasts(TargetRange.of(run, encoding), errors);
    }

    /**
     * Returns the share of what the forecast explains that the best model's features retain, if they are what is kept and
     * they give up much. A large table is looked at only once its {@link #model} has been asked for.
     */
    public OptionalDouble shortfall() {
        return rule.equals(Keep.BEST) ? forecast.shortfall() : OptionalDouble.empty();
    }

    /** Returns the forecast as the fit that {@code --weight-prior mixed} asks for. */
    Regression mixed(FitOptions options) {
        MixedFit fit = search.forecasts()
                .mixed()
                .orElseThrow(() -> new InvalidInputException(
                        "--weight-prior mixed needs at most %,d feature columns or at most that many rows. Use fewer features, or --weight-prior diagonal.",
                        Dense.MAX_SIZE));
        Map<String, String> described = new LinkedHashMap<>(provenance.options());
        described.keySet().removeAll(run.provenance().keySet());
        described.putAll(options.provenance());
        FitOptions flat = FitOptions.DEFAULTS.withIntercept(options.intercept()).withAlways(options.always());
        return new Regression(
                new MixedRegression(
                        options,
                        fit,
                        search.noise(),
                        Fit.of(search.forecasts().plain(), List.of(), flat).logEvidence() + fit.logBayesFactor()),
                summary,
                related(Model.of(
                        encoding,
                        forecast.predictor(),
                        Provenance.of("fit", described, provenance.rows(), provenance.dataHash()))));
    }

    /** Takes a run that saw no table, and whose features are the layout's columns. */
    static Selection ofSums(Stages run, Optional<String> note, long started) {
        return new Selection(
                run,
                Summary.of(
                        run.rows(),
                        Stream.concat(note.stream(), run.warnings().stream()).toList(),
                        started),
                Encoding.of(run.search().forecasts().plain().layout()),
                Provenance.of("select", run.provenance(), run.rows(), ""));
    }

    /** Returns the forced features, with the groups that they bring. */
    static List<String> forced(SelectOptions options) {
        Names always = new Names("feature", options.always());
        return Stream.concat(Stream.of(options.always()), options.groups().stream())
                .filter(group ->
                        group.stream().anyMatch(name -> always.find(name).isPresent()))
                .flatMap(List::stream)
                .toList();
    }

    /** Returns, by column, the effects of the forced features that are numbers or have few levels, adjusted for the features that predict them. */
    public Map<String, ForcedEffect> effects() {
        return run.effects();
    }

    /** Returns the AUC of the best model's features on the training rows, if the target is yes/no and the rows were at hand. */
    public OptionalDouble auc() {
        return run.auc();
    }
}
