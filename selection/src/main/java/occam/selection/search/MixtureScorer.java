package occam.selection.search;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;
import occam.core.probability.LogSum;
import occam.selection.space.Subset;

/** The evidence integrated over a hyperparameter: a weighted mean of scorers of the same space, one for each value. */
public final class MixtureScorer extends Scorer {
    private static final long serialVersionUID = 1L;

    private final List<Scorer> parts;
    private final double[] logShares;

    /** Takes each part's prior weight times the evidence of its base model, up to a common factor. Posteriors are linear. */
    public MixtureScorer(List<Scorer> parts, double[] logWeights) {
        super(parts.get(0).space());
        double logTotal = LogSum.of(logWeights);
        this.parts = List.copyOf(parts);
        this.logShares = Arrays.stream(logWeights).map(log -> log - logTotal).toArray();
    }

    @Override
    public Optional<Fit> fit(Subset subset) {
        List<Fit> fits =
                parts.stream().flatMap(part -> part.fit(subset).stream()).toList();
        if (fits.size() < parts.size()) {
            return Optional.empty();
        }
        double[] terms = terms(part -> fits.get(part).logBayesFactor());
        double logTotal = LogSum.of(terms);
        return Optional.of(new Fit(
                logTotal,
                () -> LinearPosterior.matching(
                        Vector.tabulate(terms.length, part -> Math.exp(terms[part] - logTotal)),
                        fits.stream()
                                .map(fit -> (LinearPosterior) fit.posterior().get())
                                .toList())));
    }

    private double[] terms(IntToDoubleFunction logBayesFactor) {
        return Dense.tabulate(logShares.length, part -> logShares[part] + logBayesFactor.applyAsDouble(part));
    }

    @Override
    public int width() {
        return parts.get(0).width();
    }

    @Override
    public int[] forced() {
        return parts.get(0).forced();
    }

    @Override
    public double loneError(int coefficient, double logBayesFactor) {
        return parts.get(parts.size() / 2).loneError(coefficient, logBayesFactor);
    }

    @Override
    public double fitCost() {
        return parts.size() * parts.get(0).fitCost();
    }

    @Override
    public double fitCost(Subset model) {
        return parts.size() * parts.get(0).fitCost(model);
    }

    @Override
    public double stepCost(Subset near) {
        return parts.size() * (parts.get(0).stepCost(near) + 100.0 * space().count());
    }

    @Override
    public List<int[]> crowds(Subset greedy, Effort effort) {
        return parts.get(parts.size() / 2).crowds(greedy, effort);
    }

    @Override
    public Neighbourhood.Source neighbourhoods() {
        List<Neighbourhood.Source> sources =
                parts.stream().map(Scorer::neighbourhoods).toList();
        return () ->
                new Together(sources.stream().map(Neighbourhood.Source::create).toList(), Subset.EMPTY);
    }

    private final class Together implements Neighbourhood {
        private final List<Neighbourhood> each;
        private Subset current;

        Together(List<Neighbourhood> each, Subset current) {
            this.each = each;
            this.current = current;
        }

        @Override
        public Neighbourhood copy() {
            return new Together(each.stream().map(Neighbourhood::copy).toList(), current);
        }

        @Override
        public void moveTo(Subset subset) {
            current = subset;
            each.forEach(part -> part.moveTo(subset));
        }

        @Override
        public void flip(int unit) {
            current = current.flip(unit);
            each.forEach(part -> part.flip(unit));
        }

        @Override
        public double logBayesFactor() {
            return LogSum.of(terms(part -> each.get(part).logBayesFactor()));
        }

        @Override
        public double flipped(int unit) {
            return LogSum.of(terms(part -> each.get(part).flipped(unit)));
        }

        @Override
        public void addCoefficients(int unit, double conditional, double weight, Tally tally) {
            double[] terms = terms(part -> current.contains(unit)
                    ? each.get(part).logBayesFactor()
                    : each.get(part).flipped(unit));
            double logTotal = LogSum.of(terms);
            for (int part = 0; part < terms.length; part++) {
                each.get(part).addCoefficients(unit, conditional, weight * Math.exp(terms[part] - logTotal), tally);
            }
        }
    }
}
