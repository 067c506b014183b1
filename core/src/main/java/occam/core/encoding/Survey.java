package occam.core.encoding;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.encoding.feature.TermEncoder;
import occam.core.encoding.labels.LabelTally;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;

/** One pass over a table that finds the candidates' levels and means, and the roles' levels, in the rows to be kept. */
final class Survey {
    private final List<Column> inputs;
    private final int candidates;
    private final Missing rule;
    final Gaps gaps;
    private final List<NumberTally> numbers = new ArrayList<>();
    private final List<LabelTally> labels = new ArrayList<>();

    private Survey(List<Column> inputs, int candidates, Missing rule) {
        this.inputs = inputs;
        this.candidates = candidates;
        this.rule = rule;
        this.gaps = new Gaps(inputs, candidates, rule);
        for (int j = 0; j < inputs.size(); j++) {
            numbers.add(new NumberTally());
            labels.add(new LabelTally(j < candidates));
        }
    }

    /** Returns the candidates, then the roles, then the target. */
    static List<Column> inputs(List<Column> candidates, ColumnChoice choice) {
        List<Column> inputs = new ArrayList<>(candidates);
        choice.roles.forEach(role -> inputs.add(TermEncoder.input(role)));
        inputs.add(new Column(choice.target, Column.Type.NUMBER));
        return inputs;
    }

    static Survey of(Table table, List<Column> candidates, ColumnChoice choice, Missing missing, Execution execution) {
        List<Column> inputs = inputs(candidates, choice);
        // A missing cell may lie in a column that is yet to be set aside, so it is too early to fail.
        Survey total = new Survey(inputs, candidates.size(), missing.fills() ? Missing.IMPUTE : Missing.DROP);
        Map<Integer, String> logged = IntStream.range(0, candidates.size())
                .filter(j -> choice.logged.contains(inputs.get(j).name()))
                .boxed()
                .collect(Collectors.toMap(j -> j, j -> inputs.get(j).name()));
        table.scan(inputs, execution, cells -> total.of(cells.logarithms(logged)), total::add);
        return total;
    }

    NumberTally numbers(int candidate) {
        return numbers.get(candidate);
    }

    LabelTally labels(int candidate) {
        return labels.get(candidate);
    }

    LabelTally roleLabels(int role) {
        return labels.get(candidates + role);
    }

    private Survey of(Cells cells) {
        Survey batch = new Survey(inputs, candidates, rule);
        int[] kept = batch.gaps.keep(cells);
        for (int j = 0; j < inputs.size(); j++) {
            if (inputs.get(j).type() == Column.Type.LABEL) {
                batch.labels.get(j).count(cells.text(j), kept);
            } else if (j < candidates) {
                batch.numbers.get(j).count(cells.numbers(j), kept);
            }
        }
        return batch;
    }

    private void add(Survey batch) {
        gaps.add(batch.gaps);
        for (int j = 0; j < inputs.size(); j++) {
            numbers.get(j).add(batch.numbers.get(j));
            labels.get(j).add(batch.labels.get(j));
        }
    }
}
