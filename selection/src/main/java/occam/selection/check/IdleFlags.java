package occam.selection.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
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
        List<Integer> flags = IntStream.range(0, layout.width())
                .filter(layout::flagsGaps)
                .boxed()
                .toList();
        if (flags.isEmpty()) {
            return Optional.empty();
        }
        return setting.fitter()
                .apply(all.of(cleared(all.sample(), Set.copyOf(flags))))
                .map(model -> decide(all, model, flags));
    }

    private static Finding decide(Scan all, Reference model, List<Integer> flags) {
        Layout layout = all.sample().layout();
        double[][] scores = scores(all, model, flags);
        Set<Integer> idle = new HashSet<>();
        List<String> telling = new ArrayList<>();
        for (int f = 0; f < scores.length; f++) {
            int column = flags.get(f);
            // Schwarz's approximation, from the score test.
            double charge = scores[f].length * Math.log((double) all.products().rows());
            if (Dense.squares(scores[f]) > charge * all.products().centred(column, column)) {
                telling.add(layout.termAt(column).name());
            } else {
                idle.add(column);
            }
        }
        String reason = telling.isEmpty()
                ? "No gaps tell of the target, so none is flagged."
                : "Flagged the gaps in " + Words.quoted(telling) + ", which tell of the target.";
        return new Finding(
                new Decision.Note(Decision.Stage.ROWS, "flags", reason, false),
                idle.isEmpty() ? all : all.of(all.design().mapped(layout, batch -> cleared(batch, idle))));
    }

    /** Returns each flag's product with each output's residuals, on all the rows. */
    private static double[][] scores(Scan all, Reference model, List<Integer> flags) {
        int outputs = all.meaning()
                .response()
                .map(own -> own.outputs() == 1 ? 1 : own.outputs() + 1)
                .orElse(1);
        double[][] sums = new double[flags.size()][outputs];
        Function<Dataset, double[][]> ofBatch = batch -> {
            List<double[]> left = model.residuals(cleared(batch, Set.copyOf(flags)));
            return Dense.tabulate(
                    flags.size(), outputs, (f, c) -> Vector.dot(batch.column(flags.get(f)), left.get(c), batch.size()));
        };
        all.design().scan(all.execution(), ofBatch, part -> {
            for (int f = 0; f < part.length; f++) {
                Dense.addScaled(sums[f], 1, part[f], outputs);
            }
        });
        return sums;
    }

    private static Dataset cleared(Dataset rows, Set<Integer> flags) {
        double[] zeros = new double[rows.size()];
        return rows.with(j -> flags.contains(j) ? zeros : rows.column(j));
    }
}
