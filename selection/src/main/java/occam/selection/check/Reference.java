package occam.selection.check;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import occam.core.data.Dataset;
import occam.core.data.Term;

/** A model of any family that was fitted to some rows, by which others are judged. */
public interface Reference {
    /** Returns what it leaves of each row, in units of that row's sd: for one output, or for each of several classes. */
    List<double[]> residuals(Dataset rows);

    /** Returns the rows' log likelihood, up to terms that are free of their features. */
    double logLikelihood(Dataset rows);

    /** Returns whether each of some rows that it has not seen is far from what it forecasts, or from any that it could. */
    IntPredicate misses(Dataset rows);

    /** Returns the model that may have only some terms. */
    Reference among(Predicate<Term> offered);
}
