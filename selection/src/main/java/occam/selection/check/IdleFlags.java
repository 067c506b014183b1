package occam.selection.check;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.encoding.feature.Feature;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/**
 * Clears the flags of gaps that tell nothing of the target. A flag enters with its feature, which would pay for it. One is kept once
 * its own Bayes factor passes 1, where it neither costs nor gains, so that one more gap flips no answer.
 */
public final class IdleFlags implements RowCheck {
    @Override
    public Optional<Finding> on(Scan all, Setting setting) {
        Layout layout = all.sample().layout();
        Set<Integer> flags = IntStream.range(0, layout.width())
                .filter(j -> layout.columns().get(j).equals(layout.termAt(j).name() + Feature.FLAG))
                .boxed()
                .collect(Collectors.toCollection(TreeSet::new));
        return Optional.of(flags)
                .filter(any -> !flags.isEmpty())
                .flatMap(any -> setting.fitter().apply(all.of(cleared(all.sample(), flags))))
                .map(model -> {
                    List<Integer> telling = telling(all, model, List.copyOf(flags));
                    Set<Integer> idle =
                            flags.stream().filter(j -> !telling.contains(j)).collect(Collectors.toSet());
                    String reason = telling.isEmpty()
                            ? "No gaps tell of the target, so none is flagged."
                            : "Flagged the gaps in "
                                    + Words.quoted(telling.stream()
                                            .map(j -> layout.termAt(j).name())
                                            .toList())
                                    + ", which tell of the target.";
                    return new Finding(
                            new Decision.Note(Decision.Stage.ROWS, "flags", reason, false),
                            idle.isEmpty() ? all : all.of(all.design().mapped(layout, batch -> cleared(batch, idle))));
                });
    }

    /** Schwarz's approximation, from the score test of each flag for each output, on all the rows. */
    private static List<Integer> telling(Scan all, Reference model, List<Integer> flags) {
        int outputs = all.meaning()
                .response()
                .map(own -> own.outputs() == 1 ? 1 : own.outputs() + 1)
                .orElse(1);
        double[][] sums = new double[flags.size()][outputs];
        all.design()
                .scan(
                        all.execution(),
                        batch -> {
                            List<double[]> left = model.residuals(cleared(batch, Set.copyOf(flags)));
                            return Dense.tabulate(
                                    flags.size(),
                                    outputs,
                                    (f, c) -> Vector.dot(batch.column(flags.get(f)), left.get(c), batch.size()));
                        },
                        part -> IntStream.range(0, part.length)
                                .forEach(f -> Dense.addScaled(sums[f], 1, part[f], outputs)));
        return IntStream.range(0, flags.size())
                .filter(f -> Vector.dot(sums[f], sums[f], outputs)
                        > outputs
                                * Math.log((double) all.products().rows())
                                * all.products().centred(flags.get(f), flags.get(f)))
                .mapToObj(flags::get)
                .toList();
    }

    private static Dataset cleared(Dataset rows, Set<Integer> flags) {
        double[] zeros = new double[rows.size()];
        return rows.with(j -> flags.contains(j) ? zeros : rows.column(j));
    }
}
