package occam.selection.sample;

import java.util.List;
import occam.selection.search.Outcome;
import occam.selection.space.Scored;

/** A way to estimate the posterior from chains. */
public interface Sampling {
    /** Warms up and takes one short round, whatever error that leaves. */
    Outcome briefly();

    /** Carries on until the error is within the tolerance, or the time or the work allowed runs out. */
    Outcome toTolerance();

    /** Returns about how many nanoseconds the shortest run takes, beyond fitting the models that it meets once. */
    default double leastCost() {
        return 0;
    }

    /** Takes note of models that another search found. */
    void learn(List<Scored> models);
}
