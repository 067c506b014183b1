package occam.core.fit;

import java.util.List;
import occam.core.data.Layout;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.stats.CrossProducts;

/** One fitted model of any family, as a comparison sees it. */
public interface Solution {
    /** Returns the options that were asked for. */
    FitOptions options();

    /** Returns the names of the features and their coefficients. */
    Layout layout();

    /** Returns the rows' cross-products. */
    CrossProducts products();

    /** Returns the number of rows. */
    long rows();

    /** Returns the layout's columns that are in the model. */
    List<Integer> columns();

    /** Returns the log evidence at the fitted hyperparameters. */
    double logEvidence();

    /** Returns the log evidence less a charge for extra hyperparameters. */
    double score();

    /** Returns the posterior of the coefficient of one of the layout's columns. */
    Distribution coefficient(int column);

    /** Returns the posterior of the intercept, or of a multinomial's one for each class after the first. */
    List<Distribution> intercepts();

    /** Returns the predictor of new rows. */
    Predictor predictor();

    /** Returns whether the search for the hyperparameters reached a maximum. */
    boolean converged();

    /** Returns what the user should know before trusting it. */
    List<String> warnings();
}
