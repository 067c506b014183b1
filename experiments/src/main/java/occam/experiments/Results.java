package occam.experiments;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occam.core.InvalidInputException;
import occam.pipeline.validation.Fold;
import occam.report.Page;
import occam.report.ResultTable;

/** What an experiment found. It is immutable. */
public final class Results {
    final Plan plan;
    final List<CellOutcome> outcomes;
    private final int resumed;
    final List<Trial> trials = new ArrayList<>();
    private final List<DataSummary> summaries = new ArrayList<>();
    private final List<Score> scores = new ArrayList<>();

    Results(Plan plan, List<CellOutcome> outcomes, int resumed) {
        this.plan = plan;
        this.outcomes = outcomes;
        this.resumed = resumed;
        int cell = 0;
        for (PreparedData data : plan.data()) {
            boolean single = data.splits.isSingle();
            List<Trial> onData = new ArrayList<>();
            for (Contender method : data.methods) {
                Trial trial = new Trial(data, method, new ArrayList<>(), new ArrayList<>());
                for (int sample = 1; sample <= data.data().samples(); sample++) {
                    List<CellOutcome> folds = new ArrayList<>();
                    for (Fold fold : data.folds(sample)) {
                        (fold.isWhole() && !single ? trial.wholes() : folds).add(outcomes.get(cell++));
                    }
                    trial.wholes().addAll(single ? folds : List.of());
                    trial.folds().add(folds);
                }
                onData.add(trial);
            }
            plan.experiment().metrics().forEach(metric -> score(onData, metric));
            trials.addAll(onData);
            summaries.add(summary(data, onData));
        }
    }

    private static DataSummary summary(PreparedData data, List<Trial> onData) {
        Fold first = data.folds(1).get(0);
        int rows = data.splits.isSingle() ? first.training().length : first.rows();
        return new DataSummary(
                data.name(),
                rows,
                data.rows(1).features().size(),
                data.data().samples(),
                data.splits,
                data.sha256,
                data.data().step,
                data.methods.stream().map(Contender::name).toList(),
                onData.stream()
                        .filter(Trial::failedInAFold)
                        .map(trial -> trial.method().name())
                        .toList());
    }

    private void score(List<Trial> onData, Metric metric) {
        Optional<Trial> reference = onData.stream()
                .filter(trial -> trial.method().name().equals(plan.reference()) && metric != Metric.TIME)
                .findFirst();
        List<Optional<Estimate>> differences = onData.stream()
                .map(trial -> reference
                        .filter(other -> !other.method().equals(trial.method()))
                        .flatMap(other -> trial.minus(other, metric)))
                .toList();
        double[] adjusted = Estimate.holm(differences.stream()
                .mapToDouble(difference -> difference.map(Estimate::p).orElse(Double.NaN))
                .toArray());
        for (int i = 0; i < onData.size(); i++) {
            Trial trial = onData.get(i);
            Optional<Estimate> estimate = trial.estimate(metric);
            if (estimate.isPresent()) {
                scores.add(new Score(
                        trial.data().name(),
                        trial.method().name(),
                        metric,
                        estimate.get(),
                        differences.get(i),
                        adjusted[i]));
            }
        }
    }

    /** Returns the experiment that was run. */
    public Experiment experiment() {
        return plan.experiment();
    }

    /** Returns the name of the method that the others are tested against. */
    public String reference() {
        return plan.reference();
    }

    /** Returns the data sets as they were used. */
    public List<DataSummary> data() {
        return List.copyOf(summaries);
    }

    /** Returns every score. A method that failed in any fold of a data set has none there. */
    public List<Score> scores() {
        return List.copyOf(scores);
    }

    /** Returns one score, or fails if there is none. */
    public Score score(String data, String method, Metric metric) {
        return scores.stream()
                .filter(s -> s.data().equals(data) && s.method().equals(method) && s.metric() == metric)
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("\"%s\" has no %s on \"%s\".", method, metric, data));
    }

    /** Returns the findings. A method whose fit to any sample of a data set failed has none there. */
    public List<Found> findings() {
        List<Found> all = new ArrayList<>();
        for (Trial trial : trials) {
            if (trial.wholes().stream().allMatch(CellOutcome::succeeded)) {
                plan.experiment().findings().forEach(finding -> all.addAll(new FindingMeans(trial, finding).found()));
            }
        }
        return all;
    }

    /** Returns the number of fits. */
    public int cells() {
        return outcomes.size();
    }

    /** Returns how many fits failed. */
    public int failures() {
        return (int) outcomes.stream().filter(outcome -> !outcome.succeeded()).count();
    }

    /** Returns how many fits were taken over from an earlier run. */
    public int resumed() {
        return resumed;
    }

    /** Returns what the user should know: about the data, the fits that failed and the methods' own warnings. */
    public List<String> warnings() {
        return Warnings.of(this);
    }

    /** Returns the main tables: one for each metric, then the findings, then who won. */
    public List<ResultTable> tables() {
        return List.copyOf(new ResultsPage(this).mainTables);
    }

    /** Returns the whole report, with every table and figure. */
    public Page page() {
        return new ResultsPage(this).page;
    }
}
