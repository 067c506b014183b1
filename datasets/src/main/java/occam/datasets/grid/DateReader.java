package occam.datasets.grid;

import java.util.List;
import occam.core.cells.DateText;
import occam.core.cells.Notation.Order;

/**
 * Reads a column's dates.
 *
 * @param orders those that the column could be in; a date on which they disagree is ambiguous
 */
record DateReader(List<Order> orders) implements ValueReader {
    @Override
    public double read(String word) {
        DateText date = DateText.parse(word);
        return date == null ? Double.NaN : date.days(orders);
    }

    @Override
    public boolean isStray(String word) {
        return DateText.parse(word) == null;
    }

    @Override
    public String problem(String word) {
        DateText date = DateText.parse(word);
        if (date == null) {
            return "is not a date. Write it like 2024-01-31, or call it missing with --na.";
        }
        List<String> fixes = orders.stream()
                .filter(order -> !Double.isNaN(date.days(order)))
                .map(order -> "--dates " + order)
                .toList();
        return fixes.isEmpty()
                ? "is not a " + orders.get(0)
                        + " date, as the column is read. Correct it, or give the order with --dates."
                : "is an ambiguous date. Give the order of day and month with " + String.join(" or ", fixes) + ".";
    }
}
