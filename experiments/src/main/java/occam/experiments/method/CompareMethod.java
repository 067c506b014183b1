package occam.experiments.method;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.pipeline.CompareOptions;
import occam.pipeline.Comparison;
import occam.pipeline.Occam;
import occam.pipeline.Problem;

/** {@code compare}, whose selected features are those of the best hypothesis. */
record CompareMethod(CompareOptions options, Use use) implements Method {
    /** The options that the command line repeats, and whose values may hold commas of their own. */
    private static final Set<String> REPEATED = Set.of("weight-prior", "noise", "set");

    @Override
    public Method with(String option, String text) {
        return Words.resolve("option", option, optionNames()).equals("use")
                ? new CompareMethod(options, Use.parse(text))
                : new CompareMethod(options.with(option, text).read(Options::matrix), use);
    }

    @Override
    public Method with(String option, List<String> texts) {
        return with(option, String.join(REPEATED.contains(option) ? ";" : ",", texts));
    }

    @Override
    public Map<String, String> describe() {
        return Options.describe(options.describe(), Map.of("use", use));
    }

    @Override
    public List<Role> roles() {
        return options.noises().stream()
                .flatMap(noise -> noise.roles().stream())
                .toList();
    }

    @Override
    public List<String> featureRoles() {
        return Options.featureRoles(options.noises());
    }

    @Override
    public void check(Layout layout) {
        options.shared().always().forEach(layout::term);
        options.sets().values().forEach(set -> set.forEach(layout::term));
    }

    @Override
    public Fitted fit(Problem training, long seed) {
        Comparison comparison = Occam.compare(training, options);
        Map<String, Double> models = new LinkedHashMap<>();
        comparison.models().forEach(model -> models.put(model.name(), model.probability()));
        return new FittedModel(
                use.of(comparison.model()),
                comparison.warnings(),
                () -> FittedModel.means(
                        comparison.layout(),
                        use == Use.BEST ? comparison.best().model().fit()::coefficient : comparison::coefficient),
                () -> models);
    }
}
