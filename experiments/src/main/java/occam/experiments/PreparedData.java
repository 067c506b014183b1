package occam.experiments;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Seeds;
import occam.core.family.Family;
import occam.pipeline.validation.Fold;

/**
 * A data set, checked against its methods and split. Seeds depend on the sample and the fold alone, so adding,
 * renaming or reordering data sets and methods changes no other result.
 */
final class PreparedData {
    private final Data data;
    final Splits splits;
    final List<Contender> methods;
    private final long seed;
    private final List<List<Fold>> folds = new ArrayList<>();

    final List<Optional<Map<String, Double>>> truths = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    final String sha256;
    private final UsableRows first;
    private volatile UsableRows latest;

    PreparedData(Experiment experiment, Data data, Execution execution) {
        this.data = data;
        Splits asked = data.splits.orElse(experiment.splits());
        this.methods =
                experiment.methods().stream().filter(m -> m.runsOn(data.name())).toList();
        this.seed = experiment.seed();
        if (methods.isEmpty()) {
            throw new InvalidInputException("No method runs on it. Remove it, or add it to a method's data.");
        }
        boolean findings = !experiment.findings().isEmpty();
        if (asked.kind() == Splits.Kind.NONE && !findings && Metric.OF_FOLDS.containsAll(experiment.metrics())) {
            throw new InvalidInputException("It has no splits and there are no findings to report. Ask for either.");
        }
        this.first = draw(data, 1, asked, execution);
        this.latest = first;
        this.splits = asked.under(family());
        Sha256 hash = new Sha256();
        for (int sample = 1; sample <= data.samples(); sample++) {
            execution.checkCancelled();
            UsableRows rows = rows(sample);
            hash.add(rows.table);
            truths.add(rows.truth);
            String where = sample == 1 ? "" : "In sample " + sample + ": ";
            Warnings.unlike(warnings, rows.warnings).forEach(warning -> warnings.add(where + warning));
            double[] keys = splits.kind() == Splits.Kind.STRATIFIED ? rows.target.values(rows.table) : rows.keys;
            List<Fold> own = new ArrayList<>(splits.deal(keys, Seeds.derive(seed(sample), 1)));
            if (findings && !splits.isSingle()) {
                own.add(Fold.whole(rows.table.size()));
            }
            folds.add(own);
        }
        this.sha256 = hash.finish();
    }

    /** Returns a sample's true coefficient of a column, or whether a feature matters as 1 or 0. NaN if unknown. */
    double truth(int sample, Finding finding, String item) {
        return truths.get(sample - 1)
                .filter(truth -> finding != Finding.MODELS)
                .map(truth -> !truth.containsKey(item) ? 0 : finding == Finding.INCLUSION ? 1 : truth.get(item))
                .orElse(Double.NaN);
    }

    Data data() {
        return data;
    }

    Family family() {
        return first.target.family();
    }

    String name() {
        return data.name();
    }

    /** Returns a sample's folds, then its fit to all the rows if there is one. Samples count from 1. */
    List<Fold> folds(int sample) {
        return folds.get(sample - 1);
    }

    /** Returns a sample's rows. Later ones are made again when needed, so that many samples take no more memory. */
    UsableRows rows(int sample) {
        UsableRows known = sample == 1 ? first : latest;
        if (known.sample != sample) {
            known = draw(data.withFamily(family()), sample, splits, Execution.SERIAL);
            latest = known;
        }
        return known;
    }

    long sampleSeed(int sample) {
        return Seeds.derive(seed(sample), 0);
    }

    long methodSeed(int sample, Fold fold) {
        return Seeds.derive(Seeds.derive(Seeds.derive(seed(sample), 2), fold.repeat()), fold.number());
    }

    /** Returns the mean number of test rows over the mean number of training rows. */
    double testToTraining() {
        List<Fold> tested = folds(1).stream().filter(fold -> !fold.isWhole()).toList();
        return (double) tested.stream().mapToLong(fold -> fold.test().length).sum()
                / tested.stream().mapToLong(fold -> fold.training().length).sum();
    }

    private long seed(int sample) {
        return Seeds.derive(seed, sample);
    }

    private UsableRows draw(Data set, int sample, Splits scheme, Execution execution) {
        try {
            Data.Drawn drawn = set.draw(sample, sampleSeed(sample));
            return drawn.table().withSettledTypes(() -> new UsableRows(set, sample, drawn, scheme, methods, execution));
        } catch (InvalidInputException e) {
            throw sample == 1 ? e : new InvalidInputException("In sample %d: %s", sample, e);
        }
    }
}
