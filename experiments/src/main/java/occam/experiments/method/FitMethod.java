package occam.experiments.method;

import java.util.List;
import java.util.Map;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.fit.FitOptions;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Regression;

/** {@code fit}, which selects only under a diagonal weight prior. */
record FitMethod(FitOptions options) implements Method {
    @Override
    public Method with(String option, String text) {
        return new FitMethod(options.with(option, text).read(Options::matrix));
    }

    @Override
    public Map<String, String> describe() {
        return options.describe();
    }

    @Override
    public List<Role> roles() {
        return options.noise().roles();
    }

    @Override
    public List<String> featureRoles() {
        return Options.featureRoles(List.of(options.noise()));
    }

    @Override
    public void check(Layout layout) {
        options.fixed().requireApplicable(options.weightPrior(), options.noise());
        options.always().forEach(layout::term);
    }

    @Override
    public Fitted fit(Problem training, long seed) {
        Regression regression = Occam.fit(training, options);
        return new FittedModel(
                regression.model(),
                regression.warnings(),
                () -> FittedModel.means(regression.fit().layout(), regression.fit()::coefficient),
                Map::of);
    }
}
