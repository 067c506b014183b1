package occam.datasets;

import java.util.List;
import occam.datasets.cells.DateText;

/**
 * Reads a column's dates.
 *
 * @param orders those that the column could be in; a date on which they disagree is ambiguous
 */
record DateReader(List<DateOrder> orders) implements ValueReader {
    @Override
    public double read(String word) {
        DateText date = DateText.parse(word);
        double days = Double.NaN;
        for (int i = 0; date != null && i < orders.size(); i++) {
            double reading = days(date, orders.get(i));
            if (reading < days || reading > days) {
                return Double.NaN;
            }
            days = Double.isNaN(reading) ? days : reading;
        }
        return days;
    }

    @Override
    public String problem(String word) {
        DateText date = DateText.parse(word);
        if (date == null) {
            return "is not a date. Write it like 2024-01-31, or call it missing with --na.";
        }
        List<String> fixes = orders.stream()
                .filter(order -> !Double.isNaN(days(date, order)))
                .map(order -> "--dates " + order)
                .toList();
        return fixes.isEmpty()
                ? "is not a " + orders.get(0)
                        + " date, as the column is read. Correct it, or give the order with --dates."
                : "is an ambiguous date. Give the order of day and month with " + String.join(" or ", fixes) + ".";
    }

    private static double days(DateText date, DateOrder order) {
        return switch (order) {
            case DAY_FIRST -> date.dayFirst();
            case MONTH_FIRST -> date.monthFirst();
            case YEAR_FIRST -> date.yearFirst();
            case AUTO -> throw new IllegalArgumentException("Not an order: " + order);
        };
    }
}
