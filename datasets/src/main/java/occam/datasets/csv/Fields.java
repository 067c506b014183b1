package occam.datasets.csv;

import java.util.ArrayList;
import java.util.List;
import occam.core.Words;
import occam.core.table.Column;

/** The columns that a file offers, each under a name of its own, and what the user should know about them. */
final class Fields {
    private final List<Field> fields = new ArrayList<>();
    private final List<String> ignored = new ArrayList<>();
    private final List<String> unnamed = new ArrayList<>();
    private final List<String> renamed = new ArrayList<>();
    private final List<String> withUnits = new ArrayList<>();
    private final List<String> withPercents = new ArrayList<>();
    private final List<String> withMixedUnits = new ArrayList<>();
    private final List<String> withOddCommas = new ArrayList<>();
    private boolean indexed;

    Fields(List<String> header, ColumnSurvey survey) {
        HeaderNames names = new HeaderNames(header);
        for (int cell = 0; cell < header.size(); cell++) {
            String written = header.get(cell);
            CellTally tally = survey.tally(cell);
            if (!written.isEmpty()) {
                String name = names.distinct(written);
                note(renamed, name, !name.equals(written));
                add(survey, cell, name);
            } else if (tally.isMostlyBlank() || tally.isBlank()) {
                note(ignored, HeaderNames.byPosition(cell), !tally.isBlank());
            } else if (fields.isEmpty() && tally.type() != Column.Type.DATE && !tally.hasFractions()) {
                indexed = true;
            } else {
                String name = names.distinct(HeaderNames.byPosition(cell));
                unnamed.add(name);
                add(survey, cell, name);
            }
        }
    }

    List<Field> all() {
        return fields;
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (indexed) {
            warnings.add("The first column has no name, so it was left out as a row index. Name it to use it.");
        }
        warn(warnings, "Left out as nameless and mostly empty: ", ignored);
        warn(warnings, "Named by position, as the header has no name there: ", unnamed);
        warn(warnings, "Renamed, as the header repeats a name: ", renamed);
        warn(warnings, "Read as numbers, without the unit in the cells: ", withUnits);
        warn(warnings, "Read as fractions, so that 12% is 0.12: ", withPercents);
        warn(warnings, "Read as labels, as the numbers have different units: ", withMixedUnits);
        warn(warnings, "Read with decimal commas, although other columns have points: ", withOddCommas);
        return warnings;
    }

    private void add(ColumnSurvey survey, int cell, String name) {
        Field field = survey.field(cell, name);
        fields.add(field);
        CellTally tally = survey.tally(cell);
        boolean numeric = field.column().type() == Column.Type.NUMBER;
        note(
                tally.unit().equals("%") ? withPercents : withUnits,
                name,
                numeric && !tally.unit().isEmpty());
        note(withMixedUnits, name, !numeric && tally.hasMixedUnits());
        note(withOddCommas, name, survey.hasOddCommas(cell));
    }

    private static void note(List<String> names, String name, boolean applies) {
        if (applies) {
            names.add(name);
        }
    }

    private static void warn(List<String> warnings, String start, List<String> names) {
        if (!names.isEmpty()) {
            warnings.add(start + Words.quoted(names) + ".");
        }
    }
}
