package occam.selection;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import occam.core.Execution;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.predict.CompactPosterior;
import occam.core.stats.CrossProducts;
import occam.selection.forecast.MixedFit;
import occam.selection.forecast.MixedProblem;
import occam.selection.forecast.SparseMixedModel;

/**
 * Fits the default forecast, a few large effects over a background of many small ones, to cross-products. Of the
 * options it follows the intercept, the forced features, the model prior and the seed.
 *
 * @param products under the shape of the noise
 * @param unshaped the same rows' products without a shape that was estimated, which scale the features
 * @param noiseVariance the variance of a row of the mean weight, if it is known
 */
public record Forecaster(CrossProducts products, CrossProducts unshaped, OptionalDouble noiseVariance) {
    /** The share of a time limit that each step of a forecast may take, once the search is over. */
    static final double SHARE_OF_TIME = 0.1;

    /** Returns whether options leave the forecast to so many fits of this model. Those that choose the weights' prior or the subsets do not, nor does a time limit that the fits would pass. */
    public static boolean suits(SelectOptions options, CrossProducts products, int fits) {
        double width = products.layout().width();
        double nanos = fits
                * (3e7
                        + width
                                * width
                                * (4 * Math.min(width, (double) products.rows())
                                        + (fits > 1 ? (double) products.rows() / 4 : 0)));
        return options.timeLimit()
                        .filter(limit -> nanos > 3e8 + SHARE_OF_TIME * 1e6 * (double) limit.toMillis())
                        .isEmpty()
                && options.hasClosedForm()
                && !options.isTextbook()
                && !options.isGiven(SelectOptions.STORED)
                && options.maxSize().isEmpty()
                && options.exclusive().isEmpty()
                && options.priorInclusion().isEmpty();
    }

    /**
     * Returns the posterior of all the weights, unless both the rows and the columns number more than 3,000.
     *
     * @param start features that are likely to have large effects, such as the best model's
     */
    public Optional<CompactPosterior> fit(SelectOptions options, List<String> start, Execution execution) {
        return analyse(options, start, execution).map(MixedFit::posterior);
    }

    /** Returns what {@link #fit} does, with the evidence and the hyperparameters. */
    public Optional<MixedFit> analyse(SelectOptions options, List<String> start, Execution execution) {
        Layout layout = products.layout();
        Set<String> named = Set.copyOf(start);
        List<String> likely = layout.terms().stream()
                .filter(term -> named.contains(term.name()) && !term.shrunk())
                .map(Term::name)
                .toList();
        IntFunction<IntToDoubleFunction> logStep = listed -> {
            int count = listed + options.screenedOut();
            ModelPrior prior = options.modelPrior().resolved(count, products.rows());
            return size -> prior.logStep(size, count);
        };
        return SparseMixedModel.fit(
                new MixedProblem(
                        products,
                        unshaped,
                        options.intercept(),
                        Arrays.stream(layout.columnsOf(new Grouping(layout, options).forcedTerms()))
                                .boxed()
                                .toList(),
                        Arrays.stream(layout.columnsOf(likely)).boxed().collect(Collectors.toSet()),
                        logStep,
                        options.screenedOut() == 0,
                        noiseVariance,
                        options.seed()),
                execution);
    }
}
