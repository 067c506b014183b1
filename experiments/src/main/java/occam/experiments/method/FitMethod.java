package occam.experiments.method;

import java.util.List;
import java.util.Map;
import occam.core.data.Layout;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.option.Option;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Regression;

/** {@code fit}, which selects only under a diagonal weight prior. */
final class FitMethod extends CommandMethod<FitOptions> {
    FitMethod(FitOptions options, Map<Option<?>, String> extras) {
        super(options, extras);
    }

    @Override
    Method create(FitOptions changed, Map<Option<?>, String> changedExtras) {
        return new FitMethod(changed.read(CommandMethod::matrix), changedExtras);
    }

    @Override
    List<Noise> noises() {
        return List.of(options.noise());
    }

    @Override
    public void check(Layout layout) {
        options.fixed().requireApplicable(options.weightPrior(), options.noise());
        options.naming(layout.termNames()).always().forEach(layout::term);
    }

    @Override
    public Fitted fit(Problem training, long seed) {
        Regression regression = Occam.fit(training, options);
        return new FittedModel(
                regression.model(),
                regression.summary().warnings(),
                () -> FittedModel.means(regression.fit().layout(), regression.fit()::coefficient),
                Map::of);
    }
}
