package occam.experiments;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.encoding.CodedTarget;
import occam.core.encoding.labels.LabelIndex;
import occam.core.family.ClassForecast;
import occam.core.family.Family;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.experiments.method.Method;

/**
 * What kind of values a data set's target takes. It is decided on the whole table, so that all folds and methods agree.
 *
 * @param labels the classes, whose positions are their codes
 */
record Target(Column column, Family family, List<String> labels) {
    private static final int MOST_LABELS = 20;

    /** Unless a family is named, text and a column of 0 and 1 are classes. */
    static Target of(Table table, String name, Optional<Family> named, Execution execution) {
        Column column = table.column(name);
        boolean text = column.type() == Column.Type.LABEL;
        if (!named.map(Family::hasClasses)
                .orElseGet(() -> text
                        || (column.type() == Column.Type.NUMBER
                                && CodedTarget.isZeroOrOne(table, column, execution)))) {
            return new Target(column, named.orElse(Family.GAUSSIAN), List.of());
        }
        List<String> labels = CodedTarget.labels(table, column, execution)
                .map(found -> List.copyOf(found.rows().keySet()))
                .orElse(List.of());
        if (labels.size() < 2 && named.isEmpty() && !text) {
            return new Target(column, Family.GAUSSIAN, List.of());
        }
        int most = named.equals(Optional.of(Family.BINOMIAL)) ? 2 : MOST_LABELS;
        if (labels.size() < 2 || labels.size() > most) {
            throw new InvalidInputException(
                    "The target \"%s\" must have %s distinct values to be classes. Choose another target or family.",
                    column.name(), most == 2 ? "2" : "from 2 to " + most);
        }
        return new Target(column, named.orElse(labels.size() == 2 ? Family.BINOMIAL : Family.MULTINOMIAL), labels);
    }

    /** Returns a table with its classes as their codes. */
    Table coded(Table table) {
        return family.hasClasses() ? new CodedTarget(table, column.name(), labels) : table;
    }

    /** Returns each row's number, or the code of its class. */
    double[] values(MemoryTable table) {
        return MemoryTable.copyOf(coded(table), List.of(coded(table).column(column.name())), Execution.SERIAL)
                .numbers(column.name());
    }

    /** Returns the method as it fits this target. One that only fits lines may still take counts, or 0s and 1s, as numbers. */
    Method suited(Method method) {
        Optional<Method> suited = method.under(family, labels);
        if (suited.isEmpty() && family.hasClasses() && !Set.copyOf(labels).equals(Set.of("0", "1"))) {
            throw new InvalidInputException(
                    "It fits a line to numbers, but \"%s\" holds classes. Use select, fit, compare, lasso, ridge or elastic-net.",
                    column.name());
        }
        return suited.orElse(method);
    }

    /** Puts a forecast's classes in the order of their codes. One that the training rows lacked has probability 0. */
    Distribution aligned(Distribution forecast) {
        if (!(forecast instanceof ClassForecast classes) || classes.labels().equals(labels)) {
            return forecast;
        }
        LabelIndex index = new LabelIndex(labels);
        double[] probabilities = new double[labels.size()];
        for (int c = 0; c < classes.labels().size(); c++) {
            int code = index.find(classes.labels().get(c));
            if (code < 0) {
                throw new InvalidInputException(
                        "The method forecast the class \"%s\", which the %s target does not have.",
                        classes.labels().get(c), family);
            }
            probabilities[code] += classes.probabilities().get(c);
        }
        return new ClassForecast(labels, Vector.of(probabilities));
    }
}
