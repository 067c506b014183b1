package occam.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.encoding.CodedTarget;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.table.Table;
import occam.pipeline.Problem;
import occam.pipeline.model.Model;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;

/** Sets the forecasts of classes or counts beside what happened, in groups of rows. Every row counts, since events may be few. */
final class Calibration {
    private static final int MOST_GROUPS = 10;
    private static final int LEAST_IN_A_GROUP = 15;
    private static final double Z = 1.96;

    private record Row(long place, double weight, double observed, Distribution forecast) {}

    /** The means of some rows, the standard error of the observed one if the forecasts are right, and how many they count as. */
    private record Group(double place, double predicted, double observed, double error, double size) {}

    private final Response response;
    private final String target;
    private final String whose;
    private final String weighedBy;
    private final List<Row> rows = new ArrayList<>();
    /** Weights that are all whole numbers count rows. */
    private final boolean counting;

    /** Reads the table once more. {@code whose} names the model, as in "the best model". */
    Calibration(Problem problem, Model model, String whose) {
        this.response = model.response().orElseThrow();
        this.target = model.encoding().layout().target();
        this.whose = whose;
        this.weighedBy = Optional.ofNullable(model.provenance().options().get("noise"))
                .filter(form -> !form.equals("auto"))
                .map(Noise::parse)
                .flatMap(Noise::weights)
                .orElse("");
        Table table = response.family().hasClasses()
                ? new CodedTarget(problem.table(), problem.target(), response.labels())
                : problem.table();
        model.encoding()
                .design(table, problem.encoding().missing())
                .scan(problem.execution(), batch -> read(batch, model.predictor()), rows::addAll);
        this.counting = rows.stream().allMatch(row -> row.weight == Math.rint(row.weight));
    }

    private List<Row> read(Dataset batch, Predictor predictor) {
        List<Role> roles = batch.layout().roles();
        OptionalInt weights = IntStream.range(0, roles.size())
                .filter(role -> roles.get(role).column().equals(weighedBy))
                .findFirst();
        return IntStream.range(0, batch.size())
                .mapToObj(i -> {
                    double[] own = Series.of(roles, role -> batch.role(role.column())[i]);
                    return new Row(
                            batch.sourceRow(i) + 1,
                            weights.isPresent() ? own[weights.getAsInt()] : 1,
                            batch.target()[i],
                            predictor.predict(new NewRow(batch.features(i), own, NewRow.FAR_AHEAD)));
                })
                .filter(row -> row.weight > 0)
                .toList();
    }

    List<Figure> figures() {
        boolean classes = response.family().hasClasses();
        List<Integer> drawn = response.family().hasManyClasses()
                ? IntStream.range(0, response.labels().size()).boxed().toList()
                : List.of(1);
        return List.of(
                new Figure(
                        "Calibration",
                        "The rows in groups of like forecasts by " + whose + ", with 95% intervals of the "
                                + (classes ? "observed share" : "observed mean")
                                + ". Points follow the dashed line if the forecasts can be taken at their word, and a bend suggests a missing curve. These are the rows that it was fitted to, so new rows may do worse.",
                        drawn.stream()
                                .map(label -> headed(calibration(label), label))
                                .toList()),
                new Figure(
                        "Residuals along the rows",
                        "Observed minus predicted by " + whose
                                + ", in stretches of the table, with 95% intervals. A drift suggests a missing trend, unless the table is sorted by "
                                + target + ".",
                        drawn.stream().map(label -> headed(drift(label), label)).toList()));
    }

    private Plot headed(Plot plot, int label) {
        return response.family().hasClasses()
                ? plot.headed(target + " = " + response.labels().get(label))
                : plot;
    }

    private Plot calibration(int label) {
        boolean classes = response.family().hasClasses();
        List<Group> groups = groups(label, row -> predicted(row, label));
        double end = groups.stream()
                .mapToDouble(group -> Math.max(group.predicted, interval(group).upper()))
                .max()
                .orElseThrow();
        double top = classes ? Math.min(1.02, 1.04 * end) : 1.04 * end;
        return Plot.of(
                        Axis.linear(classes ? "Predicted probability" : "Predicted " + target)
                                .from(0)
                                .to(top),
                        Axis.linear(classes ? "Observed share" : "Observed mean")
                                .from(0)
                                .to(top))
                .with(Mark.segment(Style.GUIDE, 0, 0, top, top))
                .with(groups.stream()
                        .map(group -> Mark.segment(
                                Style.PRIMARY,
                                group.predicted,
                                interval(group).lower(),
                                group.predicted,
                                interval(group).upper()))
                        .toList())
                .with(Mark.points(
                        Style.PRIMARY, Series.of(groups, Group::predicted), Series.of(groups, Group::observed)));
    }

    private Plot drift(int label) {
        List<Group> groups = groups(label, row -> (double) row.place);
        ToDoubleFunction<Group> residual = group -> group.observed - group.predicted;
        return Plot.of(Axis.whole("Data row"), Axis.linear("Mean residual"))
                .with(Mark.horizontal(Style.GUIDE, 0))
                .with(groups.stream()
                        .map(group -> Mark.segment(
                                Style.PRIMARY,
                                group.place,
                                residual.applyAsDouble(group) - Z * group.error,
                                group.place,
                                residual.applyAsDouble(group) + Z * group.error))
                        .toList())
                .with(Mark.points(Style.PRIMARY, Series.of(groups, Group::place), Series.of(groups, residual)));
    }

    /** A share has Wilson's interval, which keeps a width where nothing happened. */
    private Interval interval(Group group) {
        if (!response.family().hasClasses()) {
            return new Interval(Math.max(0, group.observed - Z * group.error), group.observed + Z * group.error);
        }
        double added = Z * Z / group.size;
        double middle = (group.observed + added / 2) / (1 + added);
        double margin = Math.sqrt(added * (group.observed * (1 - group.observed) + added / 4)) / (1 + added);
        return new Interval(middle - margin, middle + margin);
    }

    private double predicted(Row row, int label) {
        return response.family().hasClasses() ? row.forecast.massAt(label) : row.forecast.mean();
    }

    /** Cuts the rows, in the order of a key, into groups of about equal weight. Rows with one key stay together. */
    private List<Group> groups(int label, ToDoubleFunction<Row> key) {
        List<Row> sorted = rows.stream().sorted(Comparator.comparingDouble(key)).toList();
        double total = rows.stream().mapToDouble(Row::weight).sum();
        double count =
                Math.max(1, Math.min(MOST_GROUPS, Math.floor((counting ? total : rows.size()) / LEAST_IN_A_GROUP)));
        List<Group> groups = new ArrayList<>();
        double passed = 0;
        double before = 0;
        int from = 0;
        for (int to = 1; to <= sorted.size(); to++) {
            passed += sorted.get(to - 1).weight;
            double reached = Math.floor(count * passed / total);
            if (to == sorted.size()
                    || (reached > before
                            && key.applyAsDouble(sorted.get(to)) > key.applyAsDouble(sorted.get(to - 1)))) {
                groups.add(group(sorted.subList(from, to), label));
                from = to;
                before = reached;
            }
        }
        return groups;
    }

    private Group group(List<Row> own, int label) {
        boolean classes = response.family().hasClasses();
        double total = own.stream().mapToDouble(Row::weight).sum();
        ToDoubleFunction<ToDoubleFunction<Row>> mean = value -> own.stream()
                        .mapToDouble(row -> row.weight * value.applyAsDouble(row))
                        .sum()
                / total;
        // Relative weights count as Kish's effective number of rows.
        double size = counting ? total : total / mean.applyAsDouble(Row::weight);
        double variance = mean.applyAsDouble(row ->
                classes ? predicted(row, label) * Math.max(0, 1 - predicted(row, label)) : row.forecast.variance());
        return new Group(
                mean.applyAsDouble(row -> (double) row.place),
                mean.applyAsDouble(row -> predicted(row, label)),
                mean.applyAsDouble(row -> !classes ? row.observed : row.observed == label ? 1 : 0),
                Math.sqrt(variance / size),
                size);
    }
}
