package occam.report.plot;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Names a figure's marks in rows above it. Marks with one name share an entry. */
final class Legend {
    private static final double KEY_WIDTH = 22;
    private static final double LINE = 18;
    private static final double LONGEST_NAME = 280;

    private Legend() {}

    /** Draws the legend between two pixels across, and returns its height. */
    static double draw(Svg svg, List<Plot> plots, double left, double right) {
        Map<String, List<Mark>> entries = new LinkedHashMap<>();
        plots.stream()
                .flatMap(plot -> plot.marks().stream())
                .filter(mark -> !mark.name().isEmpty())
                .forEach(mark -> entries.computeIfAbsent(mark.name(), name -> new ArrayList<>())
                        .add(mark));
        double x = left;
        double y = 12;
        Iterator<Label> labels = Label.allWithin(
                        entries.keySet().stream().map(Label::small).toList(), LONGEST_NAME)
                .iterator();
        for (List<Mark> marks : entries.values()) {
            Label label = labels.next();
            double width = KEY_WIDTH + 4 + label.width();
            if (x > left && x + width > right) {
                x = left;
                y += LINE;
            }
            Map<Mark.Key, Mark> samples = new LinkedHashMap<>();
            marks.forEach(mark -> samples.putIfAbsent(mark.key(), mark));
            for (Mark sample : samples.values()) {
                sample.drawKey(svg, x, x + KEY_WIDTH, y);
            }
            svg.text(label, x + KEY_WIDTH + 4, y, Svg.Anchor.START);
            x += width + 10;
        }
        return entries.isEmpty() ? 0 : y + 10;
    }
}
