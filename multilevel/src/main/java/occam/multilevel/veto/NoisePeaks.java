package occam.multilevel.veto;

import java.util.List;
import occam.core.probability.Mixture;
import occam.core.probability.StudentT;
import occam.multilevel.mixture.Component;

/** The shape of the noise that parallel components describe together. */
final class NoisePeaks {
    /** A valley parts two peaks if it is this much lower than both; equal normals must be 4.3 sd apart. */
    private static final double DEPTH = 0.2;

    /** A peak with less of the rows than this is a clump of outliers. */
    private static final double LEAST_SHARE = 0.1;

    private static final int STEPS = 50;

    private final Mixture noise;
    private final List<Double> modes;

    NoisePeaks(List<Component> components) {
        List<StudentT> normals = components.stream()
                .map(each -> StudentT.normal(each.weights()[0], Math.sqrt(each.variance())))
                .toList();
        this.noise = Mixture.of(Component.shares(components), normals);
        this.modes = noise.modes().stream().sorted().toList();
    }

    int count() {
        return modes.size();
    }

    /** Returns how many levels are parted by deep valleys and each hold a fair share of the rows. */
    int separate() {
        int levels = 1;
        double counted = 0;
        for (int i = 1; i < modes.size(); i++) {
            double valley = lowest(modes.get(i - 1), modes.get(i));
            double below = noise.cumulative(valley);
            double lowerPeak = Math.min(noise.density(modes.get(i - 1)), noise.density(modes.get(i)));
            if (noise.density(valley) < DEPTH * lowerPeak && Math.min(below - counted, 1 - below) >= LEAST_SHARE) {
                levels++;
                counted = below;
            }
        }
        return levels;
    }

    private double lowest(double from, double to) {
        double lowest = from;
        for (int step = 1; step < STEPS; step++) {
            double at = from + (to - from) * step / STEPS;
            lowest = noise.logDensity(at) < noise.logDensity(lowest) ? at : lowest;
        }
        return lowest;
    }
}
