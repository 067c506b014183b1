package occam.selection.search;

import java.util.List;

/** Searches that skip models whose weight they can bound. */
public interface Pruner {
    /** An error this small is lost in the rounding of a probability. */
    double ROUNDING = 1e-15;

    /** Plans a search that bounds the error of every probability. */
    Plan within(double tolerance, Effort effort, HeadStart headStart);

    /** Plans branch and bound for the top models alone. */
    Plan ranking(Effort effort, HeadStart headStart);

    /** Returns log Σ exp(score) over the models that hold none of these units. It is for a small space. */
    double logTotalWithout(List<Integer> units);

    /** A search whose cost is estimated before it runs. */
    interface Plan {
        /** Returns about how many nanoseconds of one core the search takes. */
        double cost();

        /** Returns whether it takes at most this long, after a closer look unless that is hopeless. */
        boolean fits(double nanos);

        /** Skips more, so that the search takes about this long; returns false if even the top models take longer. */
        boolean hurry(double nanos);

        /** Searches until the error is within the tolerance, or the deadline or this much estimated work cuts it short. */
        Outcome run(String task, double mostWork);
    }
}
