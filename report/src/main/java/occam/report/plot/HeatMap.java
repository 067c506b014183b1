package occam.report.plot;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.core.linalg.Matrix;
import occam.report.format.Numbers;

/** A grid of correlations between named things. */
public final class HeatMap {
    /** The upper limit of each class of absolute correlation. A few classes are easier to match than a gradient. */
    private static final double[] LIMITS = {0.1, 0.25, 0.5, 1};

    private static final double[] STRENGTHS = {0, 0.25, 0.5, 0.8};

    /** Longer names would have to be turned on their sides, so the columns are numbered instead. */
    private static final double LONGEST_COLUMN_NAME = 60;

    private HeatMap() {}

    /** Returns a cell for each pair, in orange or blue, the stronger ones with their values for print. */
    public static Plot correlations(List<String> names, Matrix.Entries values) {
        int middle = LIMITS.length - 1;
        Map<Integer, List<Box>> classes = new HashMap<>();
        List<Mark> labels = new ArrayList<>();
        for (int row = 0; row < names.size(); row++) {
            for (int column = 0; column < row; column++) {
                double value = values.get(row, column);
                classes.computeIfAbsent(level(value), level -> new ArrayList<>())
                        .add(Box.cell(column, row));
                labels.add(Mark.text(level(value) == 0 ? "" : brief(value), column, row));
            }
        }
        List<Mark> cells = new ArrayList<>();
        for (int level = -middle; level <= middle; level++) {
            cells.add(Mark.boxes(style(level), classes.getOrDefault(level, List.of())));
        }
        boolean numbered = names.stream().anyMatch(name -> Label.small(name).width() > LONGEST_COLUMN_NAME);
        List<String> rows = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            rows.add(numbered ? names.get(i) + " (" + (i + 1) + ")" : names.get(i));
            columns.add(numbered ? "(" + (i + 1) + ")" : names.get(i));
        }
        return Plot.of(Axis.categories(columns.subList(0, names.size() - 1)), Axis.categories(rows))
                .with(cells)
                .with(labels);
    }

    private static int level(double value) {
        int level = 0;
        while (level < LIMITS.length - 1 && Math.abs(value) >= LIMITS[level]) {
            level++;
        }
        return value < 0 ? -level : level;
    }

    private static Style style(int level) {
        int size = Math.abs(level);
        if (size == 0) {
            return Style.MUTED.tint(0.2).named("Within ±" + Numbers.brief(LIMITS[0]));
        }
        String sign = level < 0 ? "−" : "";
        return Style.series(level < 0 ? 1 : 5)
                .tint(STRENGTHS[size] * (level < 0 ? 1 : 1.25))
                .named(sign + Numbers.brief(LIMITS[size - 1]) + " to " + sign + Numbers.brief(LIMITS[size]));
    }

    private static String brief(double value) {
        return Numbers.fixed(value, 2).replace("0.", ".").replace("1.00", "1").replace('-', '−');
    }
}
