package occam.datasets.grid;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import occam.core.Words;
import occam.core.cells.Notation;
import occam.core.table.Column;

/** The columns that a file offers, each under a name of its own, and what the user should know about them. */
final class Fields {
    /** REDCap's column for the form that a row repeats, in a raw export and in one with labels. */
    private static final Set<String> REPEATED_FORM = Set.of("redcap_repeat_instrument", "Repeat Instrument");

    final ColumnSurvey survey;
    final List<Column> columns;
    final List<String> names;
    final Map<String, Field> byName = new HashMap<>();
    final List<String> warnings;
    private final List<Field> all = new ArrayList<>();
    private final Set<String> given = new HashSet<>();
    private final Map<String, Integer> lastNumbers = new HashMap<>();

    /** Takes the notations of training, if these are a model's new rows. */
    Fields(CellGrid grid, ColumnSurvey survey, Map<String, Notation> trained) {
        this.survey = survey;
        this.warnings = new ArrayList<>(grid.warnings());
        warn("Set aside, as the cells are nested or binary: ", grid.setAside());
        add(grid.names());
        warnOfCells();
        this.columns = all.stream().map(Field::column).toList();
        this.names = columns.stream().map(Column::name).toList();
        (trained.isEmpty() ? all : survey.asTrained(all, trained))
                .forEach(field -> byName.put(field.column().name(), field));
    }

    private void add(List<String> header) {
        Set<String> written = new HashSet<>(header);
        List<String> ignored = new ArrayList<>();
        boolean leading = true;
        int indexes = 0;
        for (int cell = 0; cell < header.size(); cell++) {
            CellTally tally = survey.tally(cell);
            leading &= header.get(cell).isEmpty();
            if (!header.get(cell).isEmpty()) {
                all.add(survey.field(cell, distinct(header.get(cell), written)));
            } else if (tally.isMostlyBlank() || tally.isBlank()) {
                if (!tally.isBlank()) {
                    ignored.add(CellGrid.byPosition(cell));
                }
            } else if (leading && tally.type() != Column.Type.DATE && !tally.hasFractions()) {
                indexes++;
            } else {
                all.add(survey.field(cell, distinct(CellGrid.byPosition(cell), written)));
            }
        }
        if (indexes > 1
                || (indexes == 1
                        && !all.isEmpty()
                        && header.get(all.get(0).cell()).isEmpty())) {
            warnings.add(
                    "The first columns have no names, so their labels and whole numbers were left out as a row index. Name them to use them.");
        } else if (indexes == 1) {
            warnings.add("The first column has no name, so it was left out as a row index. Name it to use it.");
        }
        if (!names(cell -> REPEATED_FORM.contains(header.get(cell))
                        && !survey.tally(cell).isBlank())
                .isEmpty()) {
            warnings.add("This REDCap export gives each repeating form rows of its own, in which the patient's other"
                    + " columns are empty. To use them together, join the forms' rows on \""
                    + all.get(0).column().name() + "\".");
        }
        IntPredicate unnamed = cell -> header.get(cell).isEmpty();

        warn("Left out as nameless and mostly empty: ", ignored);
        warn("Named by position, as the header has no name there: ", names(unnamed));
        warn(
                "Renamed, as the header repeats a name: ",
                names(unnamed.negate()).stream()
                        .filter(name -> !written.contains(name))
                        .toList());
    }

    private void warnOfCells() {
        IntPredicate numeric = cell -> survey.tally(cell).type() == Column.Type.NUMBER;
        IntPredicate percent = cell -> survey.tally(cell).unit().equals("%");
        IntPredicate otherUnit = cell -> !survey.tally(cell).unit().matches("%?");
        IntPredicate mixedUnits = cell -> survey.tally(cell).hasMixedUnits();
        warn("Read as numbers, without the unit in the cells: ", names(numeric.and(otherUnit)));
        warn("Read as fractions, so that 12% is 0.12: ", names(numeric.and(percent)));
        warn(
                "Read as labels, as the numbers have different units: ",
                names(numeric.negate().and(mixedUnits)));
        warn("Read with decimal commas, although other columns have points: ", names(survey::hasOddCommas));
        warnOfStrays(
                "Read as categories, as some cells are not numbers: ",
                ". If those cells are gaps, name them in --na.",
                CellTally::isMixedCategory);
        warnOfStrays(
                "Cells that are not numbers or dates, unlike the rest of their column, count as missing in a fit: ",
                ". Correct them or, if the column holds codes, name it in --categorical.",
                CellTally::hasStrayGaps);
    }

    private void warnOfStrays(String start, String end, Predicate<CellTally> applies) {
        List<String> found = all.stream()
                .filter(field -> applies.test(survey.tally(field.cell())))
                .map(field -> survey.tally(field.cell())
                        .strays()
                        .describe(field.column().name()))
                .toList();
        if (!found.isEmpty()) {
            warnings.add(start + Words.listed(found, "; ") + end);
        }
    }

    /** Returns the name itself the first time, and then name_2, name_3 and so on, avoiding other columns' names. */
    private String distinct(String name, Set<String> written) {
        String candidate = name;
        while (given.contains(candidate) || (!candidate.equals(name) && written.contains(candidate))) {
            candidate = name + "_" + (lastNumbers.merge(name, 1, Integer::sum) + 1);
        }
        given.add(candidate);
        return candidate;
    }

    private List<String> names(IntPredicate byCell) {
        return all.stream()
                .filter(field -> byCell.test(field.cell()))
                .map(field -> field.column().name())
                .toList();
    }

    private void warn(String start, List<String> about) {
        if (!about.isEmpty()) {
            warnings.add(start + Words.quoted(about) + ".");
        }
    }
}
