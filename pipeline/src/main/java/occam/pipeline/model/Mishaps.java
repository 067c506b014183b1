package occam.pipeline.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Counts the new rows that could not be scored and the labels that training did not see, with the first of each. */
final class Mishaps {
    private final Map<String, Tally> unseen = new LinkedHashMap<>();
    private Tally incomplete = new Tally(0, "");
    private long rows;

    private record Tally(long count, String first) {
        Tally plus(Tally later) {
            return new Tally(count + later.count, count == 0 ? later.first : first);
        }
    }

    static Mishaps of(EncodedRows rows) {
        Mishaps found = new Mishaps();
        found.rows = rows.size();
        for (int row = 0; row < rows.size(); row++) {
            Optional<String> problem = rows.problem(row);
            if (problem.isPresent()) {
                found.incomplete = found.incomplete.plus(new Tally(1, problem.get()));
            }
        }
        rows.unseen().forEach(cell -> found.unseen.merge(cell.column(), new Tally(1, cell.label()), Tally::plus));
        return found;
    }

    void add(Mishaps later) {
        rows += later.rows;
        incomplete = incomplete.plus(later.incomplete);
        later.unseen.forEach((column, tally) -> unseen.merge(column, tally, Tally::plus));
    }

    long rows() {
        return rows;
    }

    long incomplete() {
        return incomplete.count();
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (incomplete.count() > 0) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "%,d of %,d rows could not be scored and got empty cells. The first: %s",
                    incomplete.count(),
                    rows,
                    incomplete.first()));
        }
        unseen.forEach((column, tally) -> warnings.add(String.format(
                Locale.ROOT,
                "Column \"%s\" has a level unseen in training in %,d of %,d rows, first \"%s\".",
                column,
                tally.count(),
                rows,
                tally.first())));
        return warnings;
    }
}
