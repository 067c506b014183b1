package occam.selection;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.selection.check.Scan;
import occam.selection.suspect.Clusters;
import occam.selection.suspect.Suspect;

/** Clusters whose rows all have one target, and so count as one row each. */
final class RepeatedTargets {
    private static final Role SHARE = Role.number("(share of a row)");

    private RepeatedTargets() {}

    /** Clusters with one target leave no noise within them to measure their effects by. */
    static boolean areIn(Suspect suspect, Scan rows) {
        return (suspect.noise().kind() == Noise.Kind.CLUSTERS || suspect.noise().kind() == Noise.Kind.CELLS)
                && Clusters.fixes(suspect.groups(rows.sample()), rows.sample().target());
    }

    /** Other forms are weighed on one row of each cluster, and if any is taken those rows are the analysis's. */
    static Dependence thinned(Suspect clusters, Scan rows, Noise own, RunPlan plan, Consumer<Decision> noted) {
        int[] cluster = clusters.groups(rows.sample()).ofRow;
        BitSet met = new BitSet();
        Dataset firsts = rows.sample().where(row -> {
            boolean first = !met.get(cluster[row]);
            met.set(cluster[row]);
            return first;
        });
        Dependence others = Dependence.plain(rows.of(firsts), own, plan).improved(plan, noted);
        if (others.taken().isEmpty()) {
            return shared(clusters, rows, others.levels(), plan);
        }
        noted.accept(new Decision.Note(
                Decision.Stage.ROWS,
                "first",
                String.format(
                        Locale.ROOT,
                        "Rows with the same %s repeat their target, so only the first of each is used: %,d in place of %,d.",
                        Words.quoted(clusters.noise().columns()),
                        firsts.size(),
                        cluster.length),
                true));
        return others;
    }

    /** Each cluster's rows share the weight of one. */
    static Dependence shared(Suspect clusters, Scan rows, Map<String, Double> levels, RunPlan plan) {
        Groups groups = clusters.groups(rows.sample());
        double[] shares = rows.weights(rows.sample());
        double mean = Arrays.stream(groups.means(i -> shares[i])).average().orElseThrow();
        Arrays.setAll(shares, i -> shares[i] / (mean * groups.sizes[groups.ofRow[i]]));
        Scan shared = new Scan(
                rows.sample().withRole(SHARE, shares),
                new Scan.Meaning(
                        rows.meaning().response(),
                        Optional.of(SHARE.column()),
                        rows.meaning().labels()),
                plan.execution());
        // A family's effects have no peak when no level has both outcomes.
        Map<String, Double> weighed = new HashMap<>(levels);
        weighed.computeIfPresent(
                clusters.noise().columns().get(0),
                (name, any) -> rows.meaning().response().isEmpty() ? clusters.promise() : Double.NEGATIVE_INFINITY);
        String sign = String.format(
                Locale.ROOT,
                "rows with the same %s repeat their target, and so count as one: %,d in place of %,d",
                Words.quoted(clusters.noise().columns()),
                groups.count(),
                shares.length);
        return new Dependence(
                shared,
                Noise.SCALAR,
                plan.pilot(shared, Noise.SCALAR),
                List.of(new Suspect(clusters.noise(), clusters.axes(), 0, 0, 1, sign)),
                clusters.promise(),
                weighed);
    }

    /** Returns whether each row counts as its share of a cluster. */
    static boolean isShared(Scan rows) {
        return rows.meaning().weights().equals(Optional.of(SHARE.column()));
    }
}
