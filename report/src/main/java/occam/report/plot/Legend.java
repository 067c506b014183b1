package occam.report.plot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Names a figure's marks in rows above it. Marks with one name share an entry. */
final class Legend {
    private static final double KEY_WIDTH = 22;
    private static final double LINE = 18;
    private static final double LONGEST_NAME = 265;
    private static final double GAP = 8;

    private Legend() {}

    /** Draws the legend between two pixels across, and returns its height. */
    static double draw(Svg svg, List<Plot> plots, double left, double right) {
        Map<String, List<Mark>> entries = new LinkedHashMap<>();
        plots.stream()
                .flatMap(plot -> plot.marks().stream())
                .filter(mark -> !mark.name().isEmpty())
                .forEach(mark -> entries.computeIfAbsent(mark.name(), name -> new ArrayList<>())
                        .add(mark));
        List<Label> labels =
                Label.allWithin(entries.keySet().stream().map(Label::small).toList(), LONGEST_NAME);
        double[] widths = labels.stream()
                .mapToDouble(label -> KEY_WIDTH + 4 + label.width() + GAP)
                .toArray();
        if (left + DoubleStream.of(widths).sum() > right + GAP) {
            // Entries on several lines stand in columns.
            Arrays.fill(widths, DoubleStream.of(widths).max().orElse(0));
        }
        double x = left;
        double y = 12;
        int next = 0;
        for (List<Mark> marks : entries.values()) {
            if (x > left && x + widths[next] > right + GAP) {
                x = left;
                y += LINE;
            }
            Map<Mark.Key, Mark> samples = new LinkedHashMap<>();
            marks.forEach(mark -> samples.putIfAbsent(mark.key, mark));
            for (Mark sample : samples.values()) {
                sample.drawKey(svg, x, x + KEY_WIDTH, y);
            }
            svg.text(labels.get(next), x + KEY_WIDTH + 4, y, Svg.Anchor.START);
            x += widths[next++];
        }
        return entries.isEmpty() ? 0 : y + 10;
    }
}
