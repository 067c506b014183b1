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

    /** Takes note of models that another search found. */
    void learn(List<Scored> models);
}
