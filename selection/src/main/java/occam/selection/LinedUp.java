package occam.selection;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.selection.check.Scan;
import occam.selection.suspect.Suspect;

/** Finds unordered classes that lie along one line. Each feature then pays for a weight in every class where one would do. */
final class LinedUp {
    private static final int MOST_ROWS = 5000;
    private static final int ROUNDS = 10;

    private LinedUp() {}

    /** Returns a warning if an ordinal model is clearly better, after it has paid for its order. */
    static Optional<Decision> among(Dependence noise, RunPlan plan) {
        Scan scan = noise.rows();
        List<String> labels = scan.meaning()
                .response()
                .filter(own -> own.outputs() > 1)
                .map(Response::labels)
                .orElse(List.of());
        if (labels.isEmpty() || !plan.acts() || plan.isLate() || !noise.taken().isEmpty()) {
            return Optional.empty();
        }
        Dataset rows = scan.sample().thinned(MOST_ROWS);
        double[] y = rows.target();
        Groups classes = Groups.sorted(y);
        if (classes.count() < labels.size()) {
            return Optional.empty();
        }
        double[] scores = scores(rows, classes);
        List<Integer> order = IntStream.range(0, scores.length)
                .boxed()
                .sorted(Comparator.comparingDouble(c -> scores[c]))
                .toList();
        List<String> ordered = order.stream().map(labels::get).toList();
        double[] places = Arrays.stream(y).map(c -> order.indexOf((int) c)).toArray();
        Dataset recoded = rows.withTarget(places);
        Pilot ordinal = plan.share(0.2)
                .pilot(
                        new Scan(
                                recoded,
                                new Scan.Meaning(
                                        Optional.of(new Response(Family.ORDINAL, ordered, List.of())),
                                        scan.meaning().weights(),
                                        any -> Map.of()),
                                plan.execution()),
                        Noise.SCALAR);
        double orders =
                IntStream.rangeClosed(3, labels.size()).mapToDouble(Math::log).sum();
        double gain = evidence(ordinal, recoded, 1) - orders - evidence(noise.pilot(), rows, labels.size() - 1);
        return Optional.of(gain)
                .filter(nats -> nats > Suspect.MARGIN && !ordinal.features().isEmpty())
                .map(nats -> new Decision.Note(
                        Decision.Stage.SEARCH,
                        "unordered",
                        String.format(
                                Locale.ROOT,
                                "The classes of \"%s\" line up, and taken in order they are explained better, by about %.0f nats, with %s. If they have an order, check this one and use --family ordinal --levels \"%s\".",
                                rows.layout().target(),
                                nats,
                                Words.listed(
                                        ordinal.features().stream().sorted().toList(), ", "),
                                String.join(",", ordered)),
                        true));
    }

    /** Schwarz's approximation, less the price of picking each feature. */
    private static double evidence(Pilot pilot, Dataset rows, int outputs) {
        Layout layout = rows.layout();
        return pilot.logLikelihood(rows)
                - pilot.features().stream()
                        .mapToDouble(name -> Math.log(layout.terms().size())
                                + outputs * Math.log(rows.size()) / 2 * layout.columnsOf(name).length)
                        .sum();
    }

    /** Returns each class's place on the leading direction of the columns' class means, by power iteration. A column counts as far as it seems to matter. */
    private static double[] scores(Dataset rows, Groups classes) {
        int k = classes.count();
        List<double[]> means = IntStream.range(0, rows.layout().width())
                .mapToObj(j -> standardised(rows.column(j), classes))
                .toList();
        double[] direction = means.stream()
                .max(Comparator.comparingDouble(z -> Vector.dot(z, z, k)))
                .orElse(new double[k]);
        for (int round = 0; round < ROUNDS; round++) {
            double[] next = new double[k];
            double length = Math.sqrt(Vector.dot(direction, direction, k)) + Double.MIN_NORMAL;
            for (double[] z : means) {
                double t = Vector.dot(z, direction, k) / length;
                Dense.addScaled(next, t / (1 + means.size() * Math.exp(-t * t / 2)), z, k);
            }
            direction = next;
        }
        double[] found = direction;
        return Dense.tabulate(k, c -> found[c] / Math.sqrt(classes.sizes[c]));
    }

    /** Returns the classes' means of a column, in standard errors from the overall one. */
    private static double[] standardised(double[] x, Groups classes) {
        double mean = Vector.mean(x);
        double sd = Math.sqrt(
                Arrays.stream(x).map(v -> (v - mean) * (v - mean)).average().orElseThrow());
        double[] own = classes.means(i -> x[i] - mean);
        return Dense.tabulate(
                own.length, c -> sd > 1e-12 * Math.abs(mean) ? own[c] * Math.sqrt(classes.sizes[c]) / sd : 0);
    }
}
