package occam.selection;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Role;
import occam.core.family.Response;
import occam.core.glm.Glm;
import occam.core.glm.HeldRows;
import occam.selection.rows.Clusters;
import occam.selection.rows.Glance;
import occam.selection.rows.NoiseShape;
import occam.selection.rows.Pilot;

/**
 * A family's rows, checked for copies and clusters. A cluster with one target counts as one row. Weighing down other clusters
 * would hide the features that vary within them, so those are only named.
 *
 * @param glm the rows
 * @param choice what was done to them, if anything
 * @param warnings what was found and left
 */
public record FamilyRows(Glm glm, Optional<NoiseChoice> choice, List<String> warnings) {
    private static final Role SHARE = Role.number("(share of a row)");

    /** Takes the rows as they are. */
    public FamilyRows(Glm glm) {
        this(glm, Optional.empty(), List.of());
    }

    /** Returns whether the options leave the rows to be checked, and least squares on the target can stand in for the family. */
    public static boolean areChecked(Response response, SelectOptions options) {
        return options.choosesNoise()
                && response.outputs() == 1
                && response.offset().isEmpty();
    }

    /** Reads a design, twice if it is long. */
    public static FamilyRows checked(Design design, Response response, SelectOptions options, Execution execution) {
        Glance all = Glance.of(design, execution);
        Clusters.Labels labels = rows -> design.lostLabels(rows, execution);
        Pilot pilot = Pilot.of(all.products(), new Pilot.Flat(true, options.always()));
        Optional<Clusters.Lead> found = Optional.of(all.sample())
                .filter(sample -> pilot.leavesNoise())
                .flatMap(sample -> Clusters.lead(sample, pilot.residuals(sample), labels.apply(sample)))
                .filter(lead -> lead.gain() > NoiseShape.MARGIN);
        if (found.filter(Clusters.Lead::fixesTarget).isEmpty()) {
            return new FamilyRows(
                    new Glm(new HeldRows(all.design(), response, null, execution), response),
                    Optional.empty(),
                    found.stream()
                            .map(lead -> lead.warning("--categorical " + lead.column()
                                    + " --min-level-rows 1 gives each an effect of its own."))
                            .toList());
        }
        Clusters.Lead lead = found.get();
        Dataset rows = all.design().load(execution);
        Glm glm = new Glm(
                HeldRows.counting(rows.withRole(SHARE, lead.shares(rows, labels)), response, SHARE.column(), execution),
                response);
        String reason = String.format(
                Locale.ROOT,
                "Rows with the same \"%s\" repeat their target, so they count as one: %,.0f in place of %,d. --noise scalar counts them all.",
                lead.column(),
                glm.count(),
                rows.size());
        return new FamilyRows(
                glm,
                Optional.of(new NoiseChoice("clusters:" + lead.column(), Map.of("rho", 1.0), lead.gain(), reason)),
                List.of());
    }
}
