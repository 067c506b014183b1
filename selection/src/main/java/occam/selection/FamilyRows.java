package occam.selection;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.family.Response;
import occam.core.glm.ClusteredRows;
import occam.core.glm.Glm;
import occam.core.glm.HeldRows;
import occam.core.linalg.Dense;
import occam.selection.rows.Clusters;
import occam.selection.rows.Glance;
import occam.selection.rows.NoiseShape;
import occam.selection.rows.Pilot;

/**
 * A family's rows, checked for copies and clusters. A cluster with one target counts as one row, and others each get an effect.
 *
 * @param glm the rows to search
 * @param apart the same rows without the clusters' effects, if they have any
 * @param choice says what was done, given the rows as the search left them
 */
public record FamilyRows(Glm glm, Optional<Glm> apart, Function<Glm, Optional<NoiseChoice>> choice) {
    private static final Role SHARE = Role.number("(share of a row)");

    /** Takes the rows as they are. */
    public FamilyRows(Glm glm) {
        this(glm, Optional.empty(), any -> Optional.empty());
    }

    /**
     * Returns whether the options leave the rows to be checked, least squares on the target can stand in for the family, and
     * the curvature among all the columns can be held.
     */
    public static boolean areChecked(Layout layout, Response response, SelectOptions options) {
        return options.choosesNoise()
                && response.outputs() == 1
                && response.offset().isEmpty()
                && layout.width() <= Dense.MAX_SIZE;
    }

    /** Reads a design, twice if it is long. */
    public static FamilyRows checked(Design design, Response response, SelectOptions options, Execution execution) {
        Glance all = Glance.of(design, execution);
        Clusters.Labels labels = rows -> design.lostLabels(rows, execution);
        Pilot pilot =
                Pilot.of(all.products(), new Pilot.Flat(true, options.always())).straight();
        Optional<Clusters.Lead> found = Optional.of(all.sample())
                .filter(sample -> pilot.leavesNoise())
                .flatMap(sample -> Clusters.lead(sample, pilot.residuals(sample), labels.apply(sample)))
                .filter(lead -> lead.gain() > NoiseShape.MARGIN);
        if (found.isEmpty()) {
            return new FamilyRows(new Glm(new HeldRows(all.design(), response, null, execution), response));
        }
        Clusters.Lead lead = found.get();
        Dataset rows = all.design().load(execution);
        int[] clusters = lead.clusters(rows, labels);
        if (lead.fixesTarget()) {
            HeldRows shared =
                    HeldRows.counting(rows.withRole(SHARE, shares(clusters)), response, SHARE.column(), execution);
            return new FamilyRows(
                    new Glm(shared, response),
                    Optional.empty(),
                    glm -> chosen(
                            lead,
                            Map.of("rho", 1.0),
                            String.format(
                                    Locale.ROOT,
                                    "repeat their target, so they count as one: %,.0f in place of %,d",
                                    glm.count(),
                                    rows.size())));
        }
        HeldRows held = new HeldRows(rows, response, null, execution);
        return new FamilyRows(
                new Glm(new ClusteredRows(held, clusters, 1), response), Optional.of(new Glm(held, response)), glm -> {
                    double sd = Math.sqrt(glm.clusterVariance());
                    return chosen(
                            lead,
                            Map.of("sd", sd),
                            String.format(Locale.ROOT, "share an effect, with an sd of %.2f on the log scale", sd));
                });
    }

    private static double[] shares(int[] clusters) {
        int[] sizes = new int[clusters.length + 1];
        Arrays.stream(clusters).forEach(cluster -> sizes[cluster]++);
        return Arrays.stream(clusters)
                .mapToDouble(cluster -> cluster == 0 ? 1 : 1.0 / sizes[cluster])
                .toArray();
    }

    private static Optional<NoiseChoice> chosen(Clusters.Lead lead, Map<String, Double> parameters, String what) {
        return Optional.of(new NoiseChoice(
                "clusters:" + lead.column(),
                parameters,
                lead.gain(),
                "Rows with the same \"" + lead.column() + "\" " + what
                        + ". --noise scalar takes them as independent."));
    }
}
