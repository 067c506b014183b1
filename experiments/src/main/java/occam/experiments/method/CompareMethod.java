package occam.experiments.method;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.data.Layout;
import occam.core.fit.Noise;
import occam.core.option.Option;
import occam.pipeline.CompareOptions;
import occam.pipeline.Comparison;
import occam.pipeline.ModelUse;
import occam.pipeline.Occam;
import occam.pipeline.Problem;

/** {@code compare}, whose selected features are those of the best hypothesis. */
final class CompareMethod extends CommandMethod<CompareOptions> {
    CompareMethod(CompareOptions options, Map<Option<?>, String> extras) {
        super(options, extras);
    }

    @Override
    Method create(CompareOptions changed, Map<Option<?>, String> changedExtras) {
        return new CompareMethod(changed.read(CommandMethod::matrix), changedExtras);
    }

    @Override
    List<Noise> noises() {
        return options.noises();
    }

    @Override
    public void check(Layout layout) {
        CompareOptions named = options.naming(layout.termNames());
        named.shared().always().forEach(layout::term);
        named.sets().values().forEach(set -> set.forEach(layout::term));
    }

    @Override
    public Fitted fit(Problem training, long seed) {
        Comparison comparison = Occam.compare(training, options);
        Map<String, Double> models = new LinkedHashMap<>();
        comparison.models().forEach(model -> models.put(model.name(), model.probability()));
        return new FittedModel(
                extra(ModelUse.OPTION).of(comparison.model()),
                comparison.summary().warnings(),
                () -> FittedModel.means(
                        comparison.layout(),
                        extra(ModelUse.OPTION) == ModelUse.BEST
                                ? comparison.best().model().fit()::coefficient
                                : comparison::coefficient),
                () -> models);
    }
}
