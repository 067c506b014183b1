package occam.selection.suspect;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.data.Term;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;

/**
 * A form of the noise that residuals suggest, for a fit to weigh.
 *
 * @param noise the form, as the user would name it
 * @param axes the columns that it reads
 * @param promise about the nats that it would gain on the sample, after its charges
 * @param picked the price of having picked its columns
 * @param tails what its gain is divided by, since heavy tails inflate it
 * @param sign what shows it, as a clause
 * @param imitators the features that a model may hold only because they resemble it. If there are any, each noise is judged by its own best model.
 */
public record Suspect(
        Noise noise, List<Axis> axes, double promise, double picked, double tails, String sign, Set<String> imitators) {
    /** The nats by which a form must beat the noise without it. */
    public static final double MARGIN = 5;

    /** A category that promises more needs no fit to confirm it. */
    public static final double SURE = 30;

    /** Takes a form that no feature imitates. */
    public Suspect(Noise noise, List<Axis> axes, double promise, double picked, double tails, String sign) {
        this(noise, axes, promise, picked, tails, sign, Set.of());
    }

    /** Returns it with these imitators. */
    public Suspect imitatedBy(Set<String> names) {
        return new Suspect(noise, axes, promise, picked, tails, sign, names);
    }

    /** Returns it at a higher price. */
    Suspect charged(double more) {
        return new Suspect(noise, axes, promise - more, picked + more, tails, sign, imitators);
    }

    /** Returns a test for the terms that imitate none of these, if some do. */
    public static Optional<Predicate<Term>> unlike(List<Suspect> suspects) {
        Set<String> names =
                suspects.stream().flatMap(each -> each.imitators.stream()).collect(Collectors.toSet());
        return names.isEmpty() ? Optional.empty() : Optional.of(term -> !names.contains(term.name()));
    }

    /**
     * Returns the forms that the residuals suggest, with those of these features. A panel, whose unit's effect stands for its clusters,
     * comes first, and then the most promising. A nugget follows its series, and batches go before any, since they pass for one.
     */
    public static List<Suspect> in(Residuals given, List<Suspect> features) {
        List<Suspect> seasons = Seasons.in(given).toList();
        // A clear season would pass for shocks of each day and for a series too, which are costly to weigh.
        Residuals residuals = Leftover.of(
                seasons.stream().filter(season -> season.promise > SURE).toList(), given);
        List<Suspect> series = Stream.concat(Stacks.in(residuals).stream(), Persistence.in(residuals))
                .toList();
        return Stream.concat(
                        Stream.of(series),
                        Stream.of(
                                        features.stream(),
                                        Clusters.in(residuals),
                                        seasons.stream(),
                                        Profiles.in(residuals)
                                                .filter(units -> units.promise > 0)
                                                .or(new Crossings(residuals)::best)
                                                .stream(),
                                        Places.in(residuals).stream(),
                                        Spread.in(residuals).stream())
                                .flatMap(found -> found)
                                .map(List::of))
                .filter(run -> !run.isEmpty())
                .sorted(Comparator.comparingDouble(run ->
                        run.get(0).noise.kind() == Noise.Kind.PANEL ? Double.NEGATIVE_INFINITY : -run.get(0).promise))
                .flatMap(List::stream)
                .filter(suspect -> suspect.promise > 0)
                .toList();
    }

    /** Returns whether a form is one that a series may gain. */
    public static boolean refinesSeries(Noise form) {
        return form.equals(Noise.NUGGET) || form.equals(Noise.LAG2);
    }

    /** Returns what a form is charged for its hyperparameters. */
    public static double charge(long rows) {
        return Math.log((double) rows) / 2;
    }

    /** Returns the noise under which these hold as well, over {@link #withRoles}. A variance reads its column's scores. */
    public static Noise joined(Noise own, List<Suspect> suspects) {
        return suspects.stream()
                .map(each -> each.noise.kind() == Noise.Kind.VARIANCE
                        ? Noise.variance(each.axes.get(0).name())
                        : each.noise)
                .reduce(own, Noise::and);
    }

    /** Returns a test that fails the curves and products which can imitate the effects of these forms' units. */
    public static Predicate<Term> apart(List<Suspect> suspects, Dataset rows) {
        return suspects.stream()
                .filter(each -> !each.noise.effects().isEmpty() || each.noise.kind() == Noise.Kind.CELLS)
                .map(each -> Clusters.apartFrom(
                        each.groups(rows), each.axes.size() > 1 && each.noise.kind() != Noise.Kind.CELLS, rows))
                .reduce(term -> true, Predicate::and);
    }

    /** Returns the rows with the roles that these read. */
    public static Dataset withRoles(Dataset rows, List<Suspect> suspects) {
        Dataset all = rows;
        for (Axis axis : suspects.stream().flatMap(each -> each.axes.stream()).toList()) {
            all = all.withRole(axis.role(), axis.values().apply(rows));
        }
        return all;
    }

    /** Returns the rows that agree along its first axis or, for cells, along them all. */
    public Groups groups(Dataset rows) {
        return axes.stream()
                .limit(noise.kind() == Noise.Kind.CELLS ? axes.size() : 1)
                .map(axis -> new Groups(axis.values.apply(rows)))
                .reduce(Crossings::cells)
                .orElseThrow();
    }

    /** Returns whether batches can be whitened one by one, so that a long table need not be held. */
    public boolean streams() {
        return noise.equals(Noise.AR1) || noise.equals(Noise.NUGGET) || noise.kind() == Noise.Kind.VARIANCE;
    }

    /** A column in a role, and its values for some of the rows. */
    public record Axis(Role role, Function<Dataset, double[]> values) {
        String name() {
            return role.column();
        }
    }
}
