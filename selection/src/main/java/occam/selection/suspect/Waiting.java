package occam.selection.suspect;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import occam.core.data.Layout;
import occam.core.fit.Noise;
import org.jspecify.annotations.Nullable;

/** The forms of the noise that are still to be weighed, in order. */
public final class Waiting {
    private final Residuals residuals;
    private final Deque<Suspect> waiting = new ArrayDeque<>();
    private List<Suspect> listed;

    /** Starts with those that the residuals suggest. */
    public Waiting(List<Suspect> suspects, Residuals residuals) {
        this.residuals = residuals;
        this.listed = suspects;
        waiting.addAll(suspects);
    }

    /** Takes the next, if any is left. */
    public @Nullable Suspect next() {
        return waiting.poll();
    }

    /** A slow drift under independent errors is no AR(1) series, and nor is a smooth one. So what refines a series is also weighed with those listed before it. */
    public List<Suspect> neededBy(Suspect next) {
        return next.noise().equals(Noise.LAG2) || (next.noise().equals(Noise.NUGGET) && residuals.isGaussian())
                ? listed.stream()
                        .filter(each -> each.noise().isSerial()
                                || (each.noise().equals(Noise.NUGGET) && residuals.isGaussian() && !each.equals(next)))
                        .toList()
                : List.of();
    }

    /** Once these forms are taken, it holds those that then show clearly, and those still waiting that could not be expected to. */
    public void revise(List<Suspect> taken) {
        Residuals left = Leftover.of(taken, residuals);
        List<Suspect> shown = Suspect.in(left, Clusters.features(left)).stream()
                .filter(suspect -> suspect.promise() > Suspect.MARGIN
                        && taken.stream().noneMatch(each -> excludes(each.noise(), suspect.noise())))
                .toList();
        listed = Stream.concat(
                        shown.stream(),
                        waiting.stream()
                                .filter(suspect -> shown.stream()
                                                .noneMatch(each -> each.noise().equals(suspect.noise()))
                                        && mayBeTakenOut(suspect, taken)))
                .filter(suspect -> !isMisfit(suspect))
                .sorted(Comparator.comparing(suspect -> !(Suspect.refinesSeries(suspect.noise())
                        && taken.stream().anyMatch(each -> each.noise().isSerial()))))
                .toList();
        waiting.clear();
        waiting.addAll(listed);
    }
    /** Classes' effects take their schools' with them. A series and clusters do so only where either stands in for the other, unless features resemble it. */
    private boolean mayBeTakenOut(Suspect suspect, List<Suspect> taken) {
        Noise.Kind kind = suspect.noise().kind();
        Noise.Kind rival = kind == Noise.Kind.AR1 ? Noise.Kind.CLUSTERS : Noise.Kind.AR1;
        if (taken.stream().anyMatch(each -> each.noise().equals(Noise.BATCHES))
                && (suspect.noise().isSerial() || kind == Noise.Kind.FIELD)) {
            return false;
        }
        // Features that wander together pass for a map. Its effects beside a series are slow to weigh, so it must still
        // show.
        if (kind == Noise.Kind.FIELD
                && !Places.areNamed(suspect.noise().columns())
                && taken.stream().anyMatch(each -> each.noise().isSerial())) {
            return false;
        }
        return !suspect.imitators().isEmpty()
                || (kind != Noise.Kind.AR1 && kind != Noise.Kind.CLUSTERS)
                || suspect.noise().effects().stream().anyMatch(residuals.rows().layout()::hasEffect)
                || taken.stream()
                        .anyMatch(each -> each.noise().kind() != rival && !Suspect.refinesSeries(each.noise()));
    }
    /** Lesser effects of the values of a number that has a curve or a pair are what those have missed, unless its name says more. */
    private boolean isMisfit(Suspect suspect) {
        Layout layout = residuals.rows().layout();
        return suspect.noise().kind() == Noise.Kind.CLUSTERS
                && residuals.features().stream()
                        .flatMap(name -> layout.named(name).parents().stream())
                        .anyMatch(name -> suspect.noise().effects().contains(name)
                                && layout.named(name).isNumber()
                                && !Axes.isNamed(name));
    }
    /** Rows have one series and one of most other forms, and what refines it was listed with it. */
    private static boolean excludes(Noise taken, Noise other) {
        return taken.equals(other)
                || (taken.isSerial() && (other.isSerial() || Suspect.refinesSeries(other)))
                || (!taken.kind().repeats() && other.kind() == taken.kind());
    }
}
