package occam.multilevel;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One account of the rows: a number of blocks, and how it departs from separate lines with independent normal noise.
 *
 * @param blockCount K
 * @param traits the departures
 * @param score log evidence + log prior, summed over the partitions; approximate if there are traits or rows are free
 * @param probability its share of the posterior among the explanations that were weighed
 */
public record Explanation(int blockCount, List<Trait> traits, double score, double probability) {
    /** A departure from separate lines with independent normal noise. */
    public enum Trait {
        /** Blocks differ in level and noise alone. */
        SHARED_SLOPES("shared slopes"),
        /** Each level departs from its block's line, in intercept or slopes, by amounts from one normal distribution. */
        OWN_LEVELS("levels that vary by degrees"),
        /** The features tell which block a free row is in. */
        PLACED("shares that follow the features"),
        /** The mean bends with the features, alike in all blocks. */
        CURVE("a curve"),
        /** The mean drifts along the order. */
        TREND("a trend"),
        /** The mean has waves along the order. */
        PERIODIC("a periodic pattern"),
        /** The noise has outliers on both sides. */
        HEAVY_TAILED("heavy-tailed noise"),
        /** The noise has a long tail on one side. */
        SKEWED("skewed noise"),
        /** The noise is a mixture of normals that are too close together to be blocks. */
        IRREGULAR("noise of irregular shape"),
        /** The noise's variance changes smoothly with a feature, the fit or the order. */
        GROWING("growing noise"),
        /** The noise is AR(1) along the order. */
        SERIAL("AR(1) noise");

        private final String words;

        Trait(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    /** Copies the traits. */
    public Explanation {
        traits = List.copyOf(traits);
    }

    /** Returns it in words, such as "2 blocks with shared slopes and AR(1) noise". */
    public String name() {
        return (blockCount == 1 ? "1 block" : blockCount + " blocks")
                + (traits.isEmpty() ? "" : " with " + listed(traits));
    }

    /** Returns traits in words, with "and" before the last. */
    public static String listed(List<Trait> traits) {
        return traits.stream()
                .map(Trait::toString)
                .collect(Collectors.joining(", "))
                .replaceFirst(", ([^,]*)$", " and $1");
    }
}
