package occam.multilevel.search;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.data.Role;
import occam.multilevel.ChangePoints;
import occam.multilevel.block.Scaling;
import occam.multilevel.gate.Gate;
import occam.multilevel.gate.LevelGate;
import occam.multilevel.gate.OrderGate;
import occam.multilevel.gate.TreeGate;

/** Says in words which rows a gate sends to each block. */
final class BlockDescriptions {
    /** A threshold is shown to this many digits of its column's spread. */
    private static final int DIGITS = 4;

    /** The bounds on one column, each empty if there is none. */
    private record Range(String above, String atMost) {
        String of(String name) {
            if (atMost.isEmpty()) {
                return name + " > " + above;
            }
            return (above.isEmpty() ? "" : above + " < ") + name + " ≤ " + atMost;
        }
    }

    private BlockDescriptions() {}

    static List<String> of(PartitionTask task, Gate gate) {
        return IntStream.range(0, gate.blockCount())
                .mapToObj(block -> rule(task, gate, block))
                .toList();
    }

    private static String rule(PartitionTask task, Gate gate, int block) {
        if (gate instanceof OrderGate order) {
            return range(task, order, block);
        }
        if (gate instanceof LevelGate groups) {
            Role role = task.data().layout().roles().get(groups.role());
            return IntStream.range(0, groups.blockOfLevel().size())
                    .filter(code -> groups.blockOfLevel().get(code) == block)
                    .mapToObj(
                            code -> code < role.levels().size() ? role.levels().get(code) : String.valueOf(code))
                    .collect(Collectors.joining(", ", role.column() + " = ", ""));
        }
        return gate instanceof TreeGate tree ? conditions(task, tree.leaves().get(block)) : "";
    }

    private static String range(PartitionTask task, OrderGate gate, int block) {
        Role role = task.data().layout().roles().get(gate.role());
        Ranks values = task.key();
        double first = block == 0 ? values.value(0) : gate.firstAfter().get(block - 1);
        double last = block == gate.blockCount() - 1
                ? values.value(values.count() - 1)
                : gate.lastBefore().get(block);
        return role.column() + " " + ChangePoints.label(role, first)
                + (first == last ? "" : " to " + ChangePoints.label(role, last));
    }

    /** A later condition on the same side of a column is the tighter one, and replaces the earlier. */
    private static String conditions(PartitionTask task, List<TreeGate.Condition> path) {
        Map<Integer, Range> ranges = new LinkedHashMap<>();
        for (TreeGate.Condition condition : path) {
            Range old = ranges.getOrDefault(condition.column(), new Range("", ""));
            String bound = threshold(task.scaling(), condition);
            ranges.put(
                    condition.column(),
                    condition.above() ? new Range(bound, old.atMost()) : new Range(old.above(), bound));
        }
        List<String> names = task.data().layout().columns();
        return ranges.isEmpty()
                ? "all rows"
                : ranges.entrySet().stream()
                        .map(range -> range.getValue().of(names.get(range.getKey())))
                        .collect(Collectors.joining(" and "));
    }

    private static String threshold(Scaling scaling, TreeGate.Condition condition) {
        double spread = scaling.features()
                .get(scaling.columns().indexOf(condition.column()))
                .scale();
        BigDecimal exact = BigDecimal.valueOf(condition.threshold());
        BigDecimal bySpread = exact.setScale(DIGITS - (int) Math.ceil(Math.log10(spread)), RoundingMode.HALF_EVEN);
        BigDecimal shown = bySpread.precision() > DIGITS ? bySpread : exact.round(new MathContext(DIGITS + 1));
        return shown.stripTrailingZeros().toPlainString();
    }
}
