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
import occam.core.family.Response;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.linalg.Dense;
import occam.core.predict.ErrorLaw;
import occam.core.predict.Predictor;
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

    private final Stages run;
    private final Searched search;
    private final ModelAverage average;
    private final Intake intake;
    private final Encoding encoding;
    private final Summary summary;
    private final Map<String, Double> inclusion;
    private final SelectionForecast forecast;
    private final Keep rule;
    private final Asked asked;
    private final Optional<Shortlist> shortlist;
    private @Nullable Model model;

    /** What was worked out only because it was asked for. */
    private record Asked(
            Optional<Sensitivity> sensitivity, Optional<Influence> influence, Map<String, Double> scales) {}

    /** Takes the warnings about the target, and the shortlist of columns if only that was searched. */
    Selection(Stages run, Intake intake, List<String> notes, Optional<Shortlist> shortlist) {
        this.run = run;
        this.search = run.search();
        this.average = search.average();
        this.intake = intake;
        this.shortlist = shortlist;
        Summary searched = intake.summary(run.rows(), run.decisions(), List.of(notes, run.warnings()));
        this.summary = shortlist.map(list -> list.before(searched)).orElse(searched);
        this.encoding = intake.encoding().plus(shapes().features());
        Map<String, Double> listed = shapes().besides(average.inclusion());
        this.inclusion = shortlist.map(list -> list.among(listed)).orElse(listed);
        this.forecast = new SelectionForecast(search);
        this.rule = Keep.BEST;
        this.asked = new Asked(Optional.empty(), Optional.empty(), Map.of());
    }

    private Selection(Selection other, Keep rule, Asked asked) {
        this.run = other.run;
        this.search = other.search;
        this.average = other.average;
        this.intake = other.intake;
        this.shortlist = other.shortlist;
        this.summary = other.summary;
        this.encoding = other.encoding;
        this.inclusion = other.inclusion;
        this.forecast = other.forecast;
        this.rule = rule;
        this.asked = asked;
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
        return Model.of(encoding, search.pooled(), provenance()).combination(weights);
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
        String found = response()
                .map(own -> "since the target has " + own.labels().size() + " labels")
                .orElse("since the target is a number");
        String reason =
                "Family " + family() + ", " + (average.options().family().isPresent() ? "as asked" : found) + ".";
        List<Decision> all = new ArrayList<>();
        all.add(new Decision.Note(Decision.Stage.FAMILY, family().toString(), reason, false));
        shortlist.map(Shortlist::decision).ifPresent(all::add);
        all.addAll(run.decisions());
        return List.copyOf(all);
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
        return Intake.copies(run.decisions());
    }

    /** Returns a named noise precision as it was fitted on the best model, unless it is scalar. */
    public Optional<FittedNoise> noise() {
        return search.noise()
                .filter(fitted -> !average.options().noise().forms().equals(Noise.SCALAR));
    }

    /** Returns a copy whose {@link #model} keeps the features that the rule chooses. */
    public Selection keep(Keep choice) {
        return new Selection(this, choice, asked);
    }

    /** Runs the search again under the usual choices of g and model prior, and returns a copy with the outcome. */
    public Selection withSensitivity() {
        return withSensitivity(Sensitivity.USUAL_G, Sensitivity.usualModelPriors(average));
    }

    /** Runs the search again for each pair of a g and a model prior, and returns a copy with the outcome. */
    public Selection withSensitivity(List<GPrior> gs, List<ModelPrior> modelPriors) {
        Sensitivity grid = Sensitivity.over(gs, modelPriors, run);
        return new Selection(this, rule, new Asked(Optional.of(grid), asked.influence, asked.scales));
    }

    /** Returns a problem with the columns that were searched. */
    Problem listed(Problem problem) {
        return shortlist
                .map(list -> problem.withEncoding(list.problem().encoding()))
                .orElse(problem);
    }

    /** As {@link #withInfluence(Problem, String)}: by the noise's cluster or unit, the first absorbed column, or else rows. */
    public Selection withInfluence(Problem problem) {
        Stream<String> units =
                Stream.concat(dependence().effects().stream(), average.options().noise().absorbed().stream());
        return withInfluence(problem, units.findFirst().orElse(Rereading.ROWS));
    }

    /**
     * Returns a copy that knows, for each feature, the row or cluster whose removal moves its probability most.
     *
     * @param problem the one that was analysed, whose rows are read into memory
     * @param by a column whose levels leave in turn, or {@code rows}
     */
    public Selection withInfluence(Problem problem, String by) {
        Influence found = new Rereading(listed(problem), run).influence(by);
        return new Selection(this, rule, new Asked(asked.sensitivity, Optional.of(found), asked.scales));
    }

    /** Returns which rows the probabilities rest on, if {@link #withInfluence} was asked for. */
    public Optional<Influence> influence() {
        return asked.influence;
    }

    /** Returns a copy with {@link #standardScales}, which its journal table then uses. The problem's table may be read again. */
    public Selection standardised(Problem problem) {
        Map<String, Double> scales = new Rereading(listed(problem), run).scales();
        return new Selection(this, rule, new Asked(asked.sensitivity, asked.influence, scales));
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
        if (rule.equals(Keep.BEST)) {
            return true;
        }
        return set.features().stream().filter(bestModel().selected()::contains).count() >= set.needed();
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
            Model bare = bare(forecast.predictor()).withAverage(forecast.about());
            Optional<ErrorLaw> errors = encoding.logsTarget()
                    ? Optional.empty()
                    : search.forecasts().errors();
            model = scored(finished(bare, errors), forecast.retention().before());
        }
        return model;
    }

    /** Returns {@code model().best()}, which keeps and transforms the same features, without fitting the forecast unless the rule needs it. */
    public Model bestModel() {
        return rule.forecast() > 0
                ? model().best()
                : scored(finished(bare(search.bestPredictor()), Optional.empty()), Map.of());
    }

    /** Returns one regression on the features that {@link #keep} chooses, with the best model's curves and pairs of those, and on no other. */
    public Model keptModel() {
        List<String> kept = bestModel().selected();
        Stream<String> shaped = average.best().features().stream()
                .filter(name -> !kept.contains(name) && kept.containsAll(shapes().columnsOf(name)));
        List<String> features = Stream.concat(kept.stream(), shaped).toList();
        return finished(bare(search.forecasts().predictorOf(features)), Optional.empty())
                .withSelected(kept);
    }

    private Provenance provenance() {
        return intake.provenance("select", run.provenance());
    }

    private Model bare(Predictor predictor) {
        Encoding whole = Lookups.ofEffects(encoding.plus(run.forecastShapes().features()), search.effects());
        return Model.of(whole, predictor, provenance());
    }

    private Model scored(Model finished, Map<String, Double> retained) {
        return finished.withScores(FeatureScores.of(run, encoding, retained)).keep(rule);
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
        FitOptions flat = FitOptions.DEFAULTS.withIntercept(options.intercept()).withAlways(options.always());
        double logEvidence = Fit.of(search.forecasts().plain(), List.of(), flat).logEvidence() + fit.logBayesFactor();
        Model fitted =
                related(Model.of(encoding, forecast.predictor(), intake.provenance("fit", options.provenance())));
        return new Regression(null, new MixedRegression(options, fit, search.noise(), logEvidence), summary, fitted);
    }

    /** Takes a run that saw no table. */
    static Selection ofSums(Stages run, List<String> notes, long started) {
        Intake intake = Intake.ofSums(run.search().forecasts().plain().layout(), run.rows(), started);
        return new Selection(run, intake, notes, Optional.empty());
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
