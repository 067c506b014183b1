package occam.experiments;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.experiments.ResultsPage.View;
import occam.report.ResultTable;
import occam.report.plot.Axis;
import occam.report.plot.Box;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;

/** The models that one method weighed on each data set, and how often each won. */
final class ModelViews {
    private static final int MOST_ON_ONE_DATA_SET = 10;
    private static final int MOST_ON_SEVERAL = 3;
    private static final int MOST_DRAWN = 16;
    private static final int SHADES = 5;

    private ModelViews() {}

    static View of(Results results, List<Found> found) {
        boolean sampled = results.data().stream().anyMatch(data -> data.samples() > 1);
        return new View(table(found, sampled), map(found, sampled));
    }

    private static ResultTable table(List<Found> found, boolean sampled) {
        Map<String, List<Found>> byData =
                found.stream().collect(Collectors.groupingBy(Found::data, LinkedHashMap::new, Collectors.toList()));
        List<Found> leading = byData.values().stream()
                .flatMap(own -> own.stream()
                        .sorted(Comparator.comparingDouble(Found::wins)
                                .thenComparingDouble(Found::mean)
                                .reversed())
                        .limit(byData.size() == 1 ? MOST_ON_ONE_DATA_SET : MOST_ON_SEVERAL))
                .toList();
        ResultTable.Builder<Found> table = ResultTable.of(
                        "Leading models of " + found.get(0).method(), leading)
                .text("Data", Found::data)
                .text("Model", Found::item)
                .probability("Probability", Found::mean);
        if (sampled) {
            table.fixed("Wins", Found::wins, 2)
                    .note(
                            "The mean probability over the samples, and the share of them in which the model was chosen.");
        }
        return table.build();
    }

    /** Shades each data set against each model, if the data sets share a few. */
    private static Optional<Figure> map(List<Found> found, boolean sampled) {
        List<String> data = found.stream().map(Found::data).distinct().toList();
        List<String> models = found.stream()
                .map(Found::item)
                .distinct()
                // Data sets that are named after the models then have their own on the diagonal.
                .sorted(Comparator.<String>comparingInt(data::indexOf).thenComparing(ModelViews::padded))
                .toList();
        if (data.size() < 2 || models.size() > MOST_DRAWN) {
            return Optional.empty();
        }
        List<Mark> marks = new ArrayList<>();
        for (int shade : IntStream.rangeClosed(1, SHADES).toArray()) {
            List<Box> boxes = found.stream()
                    .filter(f -> shade(sampled ? f.wins() : f.mean()) == shade)
                    .map(f -> Box.cell(models.indexOf(f.item()), data.indexOf(f.data())))
                    .toList();
            String range = Math.max(1, 100 * (shade - 1) / SHADES) + "–" + 100 * shade / SHADES + "%";
            marks.add(Mark.boxes(
                    Style.PRIMARY.tint((shade - 0.4) / (SHADES - 0.4)).named(range), boxes));
        }
        return Optional.of(Figure.of(
                "Models chosen by " + found.get(0).method(),
                sampled
                        ? "The share of each data set's samples in which a model was chosen."
                        : "The posterior probability of each model on each data set.",
                Plot.of(Axis.categories(models), Axis.categories(data)).with(marks)));
    }

    private static int shade(double share) {
        return share < 0.01 ? 0 : Math.min(SHADES, (int) Math.ceil(share * SHADES));
    }

    /** Orders names so that "degree 9" comes before "degree 10". */
    private static String padded(String name) {
        return name.replaceAll("(?<!\\d)(\\d)(?!\\d)", "0$1");
    }
}
