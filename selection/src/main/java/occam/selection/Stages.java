package occam.selection;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.encoding.Codes;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.core.glm.Glm;
import occam.core.linalg.Dense;
import occam.core.stats.CrossProducts;
import occam.selection.check.Reference;
import occam.selection.check.RowCheck;
import occam.selection.check.Scan;

/** One selection of any family, stage by stage, and what each stage decided. It keeps no rows. */
public final class Stages {
    private static final Decision UNCHECKED = new Decision.Note(
            Decision.Stage.NOISE,
            "scalar",
            "Sums cannot be checked for copied rows, far rows, or serial or uneven noise, so the noise is taken to be scalar. Analyse the rows to check them, or name --noise scalar.",
            true);

    private static final Decision UNSCREENED = new Decision.Note(
            Decision.Stage.SHAPES,
            "linear",
            "The time limit left no time to look for curves and pairs, or for another scale. Raise --time-limit, or name --linear.",
            true);

    private final Searched search;
    private final long rows;
    private final List<Decision> decisions;
    private final Screening screening;
    private final Optional<Rescaled> rescaled;
    private final Adjusted adjusted;

    private final OptionalDouble auc;

    /** A table, which may have to be read again. */
    public interface Source {
        /**
         * Learns the encoding with gaps in place of these codes, and has the rows scanned, with their family unless that is Gaussian.
         *
         */
        <R> R read(Codes codes, BiFunction<Design, Optional<Response>, R> scanner);

        /** Returns whether its encoding has screened for curves and pairs already. */
        boolean isScreened();

        /** Returns the same table with these columns left out. */
        Source without(List<String> columns);
    }

    private Stages(Searched search, long rows, List<Decision> before) {
        this(search, rows, before, Screening.NOTHING, Optional.empty(), Adjusted.none(search), OptionalDouble.empty());
    }

    private Stages(
            Searched search,
            long rows,
            List<Decision> before,
            Screening screening,
            Optional<Rescaled> rescaled,
            Adjusted adjusted,
            OptionalDouble auc) {
        this.adjusted = adjusted;

        this.auc = auc;
        this.screening = screening;
        this.rescaled = rescaled;
        this.search = search;
        this.rows = rows;
        SearchReport report = search.average().search();
        this.decisions = Stream.concat(
                        before.stream(),
                        Stream.of(new Decision.Note(
                                Decision.Stage.SEARCH,
                                Words.spelling(report.method()),
                                "Search " + Words.spelling(report.method())
                                        + (search.average().options().search() == Search.AUTO
                                                ? ", the most accurate that its cost allowed."
                                                : ", as asked."),
                                false)))
                .toList();
    }

    /** Runs every stage on a table. */
    public static Stages of(Source source, RunPlan whole) {
        long left = whole.deadline().millisLeft();
        List<Decision> decisions = new ArrayList<>();
        Checked rows = checked(source, whole, decisions::add);
        // Opening the table before the run, and making its model after, each take about as long as reading it did.
        long reading = left - whole.deadline().millisLeft();
        RunPlan plan = whole.reserving(2 * reading);
        boolean wanted = plan.findsShapes() && !source.isScreened();
        boolean timely = plan.deadline().millisLeft() > 2 * reading;
        boolean looks = wanted && timely;
        if (wanted && !looks) {
            decisions.add(UNSCREENED);
        }
        plan.begin("Looking for curves");
        Screened own = Screened.of(rows.used(), Optional.empty(), looks, plan);
        Screened best = timely || plan.namesScale() ? own.rescaled(looks, plan) : own;
        plan.begin("Choosing the noise");
        List<Decision> noted = new ArrayList<>();
        Dependence first = best.chosen(rows.left(), plan, noted::add);
        Optional<ScaledTarget> scale = best.scale().filter(other -> plan.namesScale() || !other.makesAnEffect(first));
        boolean stays = scale.equals(best.scale());
        Dependence noise = stays ? first : own.chosen(rows.left(), plan, decisions::add);
        decisions.addAll(stays ? noted : List.of());
        plan.begin("Searching");
        Optional<Rescaled> rescaled = scale.map(other -> Rescaled.of(other, own.shapes(), noise, plan));
        Searched search = DependentSearch.of(noise, rescaled, plan);
        noise.choice(search.parameters(), plan).ifPresent(decisions::add);
        LeakReport.of(rows.left(), search.average().forced(), source, plan).ifPresent(decisions::add);
        LinedUp.among(noise, plan).ifPresent(decisions::add);
        Adjusted adjusted = Adjusted.of(noise, rescaled, search, plan, decisions::add);
        return new Stages(
                search,
                rows.used().products().rows(),
                decisions,
                own.screening(),
                rescaled,
                adjusted,
                auc(search, noise.rows().sample()));
    }

    private static OptionalDouble auc(Searched search, Dataset rows) {
        ModelAverage average = search.average();
        if (search.response().filter(own -> own.family() == Family.BINOMIAL).isEmpty()) {
            return OptionalDouble.empty();
        }
        double[] link = new double[rows.size()];
        average.coefficients().forEach((column, own) -> {
            if (average.best().features().contains(own.feature())) {
                Dense.addScaled(
                        link,
                        own.meanIfIncluded(),
                        rows.column(rows.layout().columns().indexOf(column)),
                        link.length);
            }
        });
        return DoubleStream.of(Auc.of(rows.target(), (row, code) -> (2 * code - 1) * link[row]))
                .filter(Double::isFinite)
                .findAny();
    }

    /** Returns what a quick model of some of a table's columns leaves of its rows, for a screen of the others. */
    public static Leavings leavings(Source source, int rows, RunPlan plan) {
        Scan read = source.read(Codes.NONE, scanner(plan));
        Pilot pilot = plan.pilot(read, plan.options().noise());
        List<double[]> residuals = new ArrayList<>();
        List<double[]> roots = new ArrayList<>();
        read.design().scan(Execution.SERIAL, batch -> batch, batch -> {
            List<double[]> left = pilot.residuals(batch);
            List<Pilot.Working> working = pilot.working(batch);
            for (int c = 0; c < left.size(); c++) {
                if (c == residuals.size()) {
                    residuals.add(new double[rows]);
                    roots.add(new double[rows]);
                }
                for (int i = 0; i < batch.size(); i++) {
                    residuals.get(c)[(int) batch.sourceRow(i)] = left.get(c)[i];
                    roots.get(c)[(int) batch.sourceRow(i)] =
                            Math.sqrt(working.get(c).weights()[i]);
                }
            }
        });
        return new Leavings(residuals, roots, pilot.features().size(), read.hasClasses());
    }

    /** Runs the one stage that sums allow. */
    public static Stages of(CrossProducts sums, RunPlan plan) {
        plan.options().noise().requireStreams();
        if (plan.namesScale()) {
            throw new InvalidInputException("--scale needs the rows themselves, not their sums. Analyse a table.");
        }
        return new Stages(
                LinearSearch.of(sums, plan),
                sums.rows(),
                plan.weighsNoise() && plan.options().noise().weights().isEmpty() ? List.of(UNCHECKED) : List.of());
    }

    /** Runs the one stage that rows held elsewhere allow. */
    public static Stages of(Glm glm, RunPlan plan) {
        return new Stages(
                FamilySearch.of(FamilyStart.of(glm, glm.products(), plan)),
                glm.products().rows(),
                List.of());
    }

    /** The rows that are searched, and those that the checks leave, which differ in the textbook analysis. */
    record Checked(Scan used, Scan left) {}

    private static BiFunction<Design, Optional<Response>, Scan> scanner(RunPlan plan) {
        Noise noise = plan.options().noise();
        return (design, response) -> new Scan(
                plan.streams(design.layout()) ? design : noise.load(design, plan.execution()),
                new Scan.Meaning(response, noise.weights(), rows -> design.lostLabels(rows, plan.execution())),
                plan.execution());
    }

    static Checked checked(Source source, RunPlan plan, Consumer<Decision> decided) {
        BiFunction<Design, Optional<Response>, Scan> scanner = scanner(plan);
        plan.begin("Reading");
        Scan read = source.read(Codes.NONE, scanner);
        plan.begin("Checking the rows");
        Scan rows = checked(read, codes -> source.read(codes, scanner), plan.checks(), plan, decided);
        return new Checked(plan.acts() ? rows : read, rows);
    }

    static Scan checked(
            Scan read,
            Function<Codes, Scan> rereader,
            List<RowCheck> checks,
            RunPlan plan,
            Consumer<Decision> decided) {
        RowCheck.Setting setting = new RowCheck.Setting(
                rows -> reference(rows, plan.share(0.25)),
                (rows, first, shaped) -> SecondLook.at(rows, first, shaped, plan.share(0.25)),
                rereader,
                plan.options().noise().effects(),
                plan.acts());
        Scan rows = read;
        for (RowCheck check : checks) {
            Optional<RowCheck.Finding> found = check.on(rows, setting);
            found.map(RowCheck.Finding::decision).ifPresent(decided);
            rows = found.map(RowCheck.Finding::rows).orElse(rows);
        }
        return rows;
    }

    /** Some of the rows may be too few to fit. If all of them are, the search says so. */
    private static Optional<Reference> reference(Scan rows, RunPlan plan) {
        try {
            return Optional.of(plan.pilot(rows, Noise.SCALAR))
                    .filter(Pilot::canJudge)
                    .map(pilot -> pilot);
        } catch (InvalidInputException e) {
            return Optional.empty();
        }
    }

    /** Returns the finished search. */
    public Searched search() {
        return search;
    }

    /** Returns the curves and pairs that were found. */
    public FoundShapes shapes() {
        return Decision.among(decisions, FoundShapes.class).findAny().orElse(FoundShapes.NONE);
    }

    /** Returns any others that the forecast needs, since it is on the target's own scale. */
    public FoundShapes forecastShapes() {
        return rescaled.map(Rescaled::more).orElse(FoundShapes.NONE);
    }

    /** Returns some rows on the scale on which the features were ranked. */
    Scan asRanked(Scan own) {
        return rescaled.map(other -> other.scale().of(own)).orElse(own);
    }

    /** Returns, by feature, the log Bayes factor that it has for the target on its own. Sums do not tell. */
    public Map<String, Double> alone() {
        return screening.alone();
    }

    /** Returns the largest count over its exposure if there is an offset, and otherwise 0. */
    public double largestRate() {
        return screening.largestRate();
    }

    /** Returns the adjusted effects of the forced features, by column. Sums do not give them. */
    public Map<String, ForcedEffect> effects() {
        return adjusted.effects().get();
    }

    /** Returns those effects under other priors. */
    public Map<String, ForcedEffect> effects(SelectOptions options) {
        return adjusted.under(options);
    }

    /** Returns how well the best model's features order the rows of a yes/no target, without any offset or shared effects. */
    public OptionalDouble auc() {
        return auc;
    }

    /** Returns how many rows were used. */
    public long rows() {
        return rows;
    }

    /** Returns what was decided, in order. */
    public List<Decision> decisions() {
        return decisions;
    }

    /** Returns the options as they describe themselves, and what was decided. */
    public Map<String, String> provenance() {
        SelectOptions options = search.average().options();
        Map<String, String> all = new LinkedHashMap<>(search.response()
                .map(own -> options.withFamily(own.family()))
                .orElse(options)
                .provenance());
        all.putIfAbsent(
                "noise", Decision.among(decisions, NoiseChoice.class).findAny().isPresent() ? "auto" : "scalar");
        decisions.forEach(decision -> all.putAll(decision.provenance()));
        return all;
    }

    /** Returns what the user should know before trusting the answer. */
    public List<String> warnings() {
        boolean named = decisions.stream().anyMatch(Decision.Leaked.class::isInstance);
        return Stream.concat(
                        decisions.stream().filter(Decision::warns).map(Decision::reason), search.warnings().stream())
                .map(warning -> named ? warning.replace(Decision.Leaked.HINT, "") : warning)
                .toList();
    }
}
