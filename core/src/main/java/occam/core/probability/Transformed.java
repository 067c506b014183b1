package occam.core.probability;

import org.apache.commons.rng.UniformRandomProvider;

/** A function of a quantity that never reverses the order of its values, so that its quantiles and draws carry over. */
public interface Transformed extends Distribution {
    /** Returns the distribution of that quantity. */
    Distribution plain();

    /** Returns what one of its values becomes. */
    double from(double value);

    @Override
    default double quantile(double p) {
        return from(plain().quantile(p));
    }

    @Override
    default Interval interval(double level) {
        Interval ends = plain().interval(level);
        return new Interval(from(ends.lower()), from(ends.upper()));
    }

    /** Returns what the plain mode becomes. */
    @Override
    default double mode() {
        return from(plain().mode());
    }

    @Override
    default double draw(UniformRandomProvider random) {
        return from(plain().draw(random));
    }
}
