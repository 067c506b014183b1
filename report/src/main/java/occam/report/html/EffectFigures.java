package occam.report.html;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Layout;
import occam.core.encoding.Encoding;
import occam.core.encoding.Extents;
import occam.core.encoding.feature.CalendarFeature;
import occam.core.encoding.feature.CurveFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.encoding.feature.PairFeature;
import occam.core.encoding.feature.UnseenLabels;
import occam.core.family.Family;
import occam.core.family.FamilyPredictor;
import occam.core.predict.LinearPredictor;
import occam.core.predict.PooledPredictor;
import occam.core.probability.Distribution;
import occam.core.probability.Mixture;
import occam.core.table.Cells;
import occam.pipeline.Curvature;
import occam.pipeline.Selection;
import occam.report.format.Numbers;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import occam.report.text.FamilyText;
import occam.report.text.SelectionTables;

/** Draws how the target moves with each number, and with each pair, averaged over a selection's models. */
final class EffectFigures {
    private static final int POINTS = 40;
    private static final int MOST_PLOTS = 12;
    private static final int MOST_LEVELS = 4;

    private final Encoding encoding;
    private final Layout layout;
    private final Extents extents;
    private final Selection selection;
    private final PooledPredictor models;
    private final String moved;

    /** Values of one feature's encoded columns, under a name for the legend. */
    private record Setting(String name, Map<Integer, Double> values) {}

    private EffectFigures(Selection selection) {
        this.selection = selection;
        this.encoding = selection.encoding();
        this.layout = encoding.layout();
        this.extents = encoding.extents();
        boolean linked = selection.response().isPresent();
        String link = linked ? "the log " + FamilyText.measure(selection.family()) + " of " : "";
        Optional<String> scale = selection.scale().map(own -> ", " + own.phrase() + " but in its own units,");
        this.moved = link + layout.target() + scale.orElse("");
        this.models = linked && selection.model().predictor() instanceof FamilyPredictor family
                ? new PooledPredictor(
                        family.weights(),
                        family.models().stream()
                                .map(each -> each.outputs().get(0))
                                .toList())
                : selection.average().predictor();
    }

    /** Returns nothing unless curves or pairs were on offer, the columns' ranges are known, and there is one output. */
    static List<Figure> of(Selection selection, List<String> shown) {
        Encoding encoding = selection.encoding();
        return encoding.extents().known()
                        && selection.family() != Family.MULTINOMIAL
                        && encoding.layout().terms().stream().anyMatch(term -> term.rivals() > 0)
                ? new EffectFigures(selection).figures(shown)
                : List.of();
    }

    private List<Figure> figures(List<String> shown) {
        Set<String> best = Set.copyOf(shown.isEmpty() ? selection.selected() : shown);
        Map<String, Curvature> forms = selection.curvature();
        List<String> names = shown.isEmpty() ? new SelectionTables(selection).ranked() : shown;
        List<Feature> leading =
                names.stream().map(layout::term).map(encoding.features()::get).toList();
        List<Feature> numbers = leading.stream()
                .filter(feature -> order(feature) < 2
                        && (best.contains(feature.name())
                                || (forms.containsKey(feature.name()) && forms.size() <= MOST_PLOTS)))
                .filter(number ->
                        extents.min().get(first(number)) < extents.max().get(first(number)))
                .toList();
        List<Figure> figures = new ArrayList<>();
        for (int from = 0; from < numbers.size(); from += MOST_PLOTS) {
            figures.add(new Figure(
                    from == 0 ? "Effects" : "Effects " + (from / MOST_PLOTS + 1),
                    "How " + moved
                            + " moves with each number or part of a date, leaving pairs aside. The band holds 95% of the posterior, averaged over the models.",
                    numbers.stream()
                            .skip(from)
                            .limit(MOST_PLOTS)
                            .map(number -> plot(number, List.of(new Setting("", Map.of()))))
                            .toList()));
        }
        Stream<Feature> found = selection.shapes().features().stream()
                .filter(feature -> selection.average().best().features().contains(feature.name())
                        && selection.shapes().columnsOf(feature.name()).stream().anyMatch(best::contains));
        Stream.concat(leading.stream().filter(feature -> best.contains(feature.name())), found)
                .filter(PairFeature.class::isInstance)
                .limit(MOST_PLOTS)
                .forEach(pair -> pair(pair).ifPresent(figures::add));
        return figures;
    }

    /** Returns 0 for a part of a date, which makes the best axis, 1 for a number, and 2 for what makes none. */
    private static int order(Feature feature) {
        return feature instanceof CalendarFeature ? 0 : feature instanceof NumericFeature ? 1 : 2;
    }

    /** Two categories have coefficients to show, but no line. */
    private Optional<Figure> pair(Feature pair) {
        List<Feature> halves = pair.sources().stream()
                .map(source ->
                        encoding.features().get(layout.termOf(layout.columns().indexOf(source))))
                .distinct()
                .sorted(Comparator.comparingInt(EffectFigures::order))
                .toList();
        return order(halves.get(0)) < 2
                ? Optional.of(Figure.of(
                        "Effect of " + pair.name(),
                        "How " + moved + " moves with "
                                + halves.get(0).name() + " at some values of "
                                + halves.get(1).name() + ", with 95% bands. A line may pass where there are no rows.",
                        plot(halves.get(0), settings(halves.get(1)))))
                : Optional.empty();
    }

    /** A number stands a standard deviation either side of its mean, a flag at its two values, a category at its first levels. */
    private List<Setting> settings(Feature feature) {
        int first = first(feature);
        if (feature instanceof NumericFeature number) {
            double mean = extents.means().get(first);
            double sd = extents.sd().get(first);
            double least = extents.min().get(first);
            double most = extents.max().get(first);
            // Only two values reach the largest variance that a mean and a range allow.
            double reach = sd * sd > 0.99 * (mean - least) * (most - mean) ? most - least : sd;
            DoubleFunction<String> written =
                    number.date() ? day -> LocalDate.ofEpochDay((long) day).toString() : Numbers::significant;
            return DoubleStream.of(Math.max(least, mean - reach), Math.min(most, mean + reach))
                    .mapToObj(
                            value -> new Setting(number.column() + " = " + written.apply(value), Map.of(first, value)))
                    .toList();
        }
        int contrasts = feature.term().contrasts();
        List<Setting> settings = new ArrayList<>();
        for (int level = 0; level < Math.min(MOST_LEVELS, contrasts + 1); level++) {
            Map<Integer, Double> values = new HashMap<>();
            for (int c = 0; c < Math.max(1, contrasts); c++) {
                values.put(first + c, c + 1 == level ? 1.0 : 0.0);
            }
            String name = level == 0
                    ? feature.name() + " at its baseline"
                    : layout.columns().get(first + level - 1);
            settings.add(new Setting(name, values));
        }
        return settings;
    }

    private Plot plot(Feature along, List<Setting> settings) {
        int column = first(along);
        double[] x = along instanceof CalendarFeature part ? Series.of(part.levels(), level -> level) : points(column);
        Axis axis = along instanceof CalendarFeature
                ? Axis.whole(along.name())
                : RowMeasure.of(encoding, column).axis();
        Plot plot = Plot.of(axis, Axis.linear("Effect")).with(Mark.horizontal(Style.GUIDE, 0));
        for (int s = 0; s < settings.size(); s++) {
            double[][] columns = new double[layout.width()][0];
            columns[column] = x;
            for (int level = 1; along instanceof CalendarFeature && level < x.length; level++) {
                columns[column + level - 1] = new double[x.length];
                columns[column + level - 1][level] = 1;
            }
            settings.get(s).values.forEach((other, value) -> columns[other] = Series.between(value, value, x.length));
            Trace trace = new Trace(x, effects(columns, x.length));
            Style style = Style.series(s).named(settings.get(s).name);
            plot = plot.with(trace.band(style), trace.line(style));
        }
        return plot;
    }

    /** Returns evenly spaced values of a column, and those that have effects of their own. */
    private double[] points(int column) {
        DoubleStream peaks = encoding.features().stream()
                .flatMap(feature -> feature instanceof CurveFeature curve
                        ? curve.columns().stream().flatMap(List::stream)
                        : Stream.empty())
                .filter(spline -> spline.isTent()
                        && spline.column().equals(layout.columns().get(column)))
                .mapToDouble(tent -> (tent.knots().get(0) + tent.knots().get(1)) / 2);
        double[] even = Series.between(extents.min().get(column), extents.max().get(column), POINTS);
        return DoubleStream.concat(peaks, DoubleStream.of(even))
                .sorted()
                .distinct()
                .toArray();
    }

    /** Adds up the given columns and every term that follows from them alone. The other columns are empty. */
    private List<Distribution> effects(double[][] columns, int points) {
        ToIntFunction<String> placeOf = layout.columns()::indexOf;
        Cells none = new Cells(0, points, new Object[0], List.of());
        for (Feature feature : encoding.features()) {
            if (feature.input().isEmpty()
                    && !(feature instanceof CalendarFeature)
                    && feature.sources().stream().allMatch(source -> columns[placeOf.applyAsInt(source)].length > 0)) {
                feature.encoder(first(feature), placeOf).encode(none, 0, new int[points], columns, new UnseenLabels());
            }
        }
        return IntStream.range(0, points)
                .<Distribution>mapToObj(point -> Mixture.of(
                        models.weights(),
                        models.predictors().stream()
                                .map(model -> effect((LinearPredictor) model, columns, point))
                                .toList()))
                .toList();
    }

    private static Distribution effect(LinearPredictor model, double[][] columns, int point) {
        double[] basis = new double[model.columns().size() + 1];
        for (int j = 1; j < basis.length; j++) {
            double[] values = columns[model.columns().get(j - 1)];
            basis[j] = values.length == 0 ? 0 : values[point] - model.centre().get(j - 1);
        }
        return model.combination(basis, 0);
    }

    private int first(Feature feature) {
        return layout.columnsOf(feature.name())[0];
    }
}
