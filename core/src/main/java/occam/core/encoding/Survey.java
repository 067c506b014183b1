package occam.core.encoding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import occam.core.Execution;
import occam.core.data.Role;
import occam.core.encoding.feature.TermEncoder;
import occam.core.encoding.labels.LabelTally;
import occam.core.encoding.labels.MergedLabels;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;

/** One pass over a table that finds the candidates' levels and means, and the roles' levels, in the rows to be kept. */
final class Survey {
    private final List<Column> inputs;
    private final int candidates;
    private final Missing rule;
    final Gaps gaps;
    private final Map<Column, Integer> places = new HashMap<>();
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
        Map<Integer, String> logged = new HashMap<>();
        for (int j = 0; j < candidates.size(); j++) {
            total.places.put(inputs.get(j), j);
            if (choice.logged.contains(inputs.get(j).name())) {
                logged.put(j, inputs.get(j).name());
            }
        }
        table.scan(inputs, execution, cells -> total.of(cells.logarithms(logged)), total::add);
        return total;
    }

    /** Returns how many of a candidate's cells are missing in all the rows. */
    long missing(Column candidate) {
        return gaps.missing(placeOf(candidate));
    }

    NumberTally numbers(Column candidate) {
        return numbers.get(placeOf(candidate));
    }

    LabelTally labels(Column candidate) {
        return labels.get(placeOf(candidate));
    }

    private int placeOf(Column candidate) {
        return Objects.requireNonNull(places.get(candidate));
    }

    /** Returns the roles with the levels that were found. */
    List<Role> withLevels(List<Role> asked, ColumnNotes notes) {
        List<Role> roles = new ArrayList<>();
        for (Role role : asked) {
            MergedLabels levels = labels.get(candidates + roles.size()).levels();
            levels.warning(role.column()).ifPresent(notes::warn);
            roles.add(new Role(
                    role.column(), role.kind(), List.copyOf(levels.rows().keySet())));
        }
        return roles;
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
