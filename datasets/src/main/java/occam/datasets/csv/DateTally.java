package occam.datasets.csv;

import java.util.ArrayList;
import java.util.List;
import occam.core.cells.DateText;
import occam.core.cells.Notation.Order;

/** Counts how many of a column's dates are valid in each order. */
final class DateTally {
    private long count;
    private long dayFirst;
    private long monthFirst;
    private long yearFirst;
    private long ordered;
    private boolean slashes;
    private boolean dots;

    void add(DateText date, String word) {
        count++;
        if (date.needsOrder()) {
            ordered++;
            dayFirst += Double.isNaN(date.dayFirst()) ? 0 : 1;
            monthFirst += Double.isNaN(date.monthFirst()) ? 0 : 1;
            yearFirst += Double.isNaN(date.yearFirst()) ? 0 : 1;
            slashes |= word.lastIndexOf('/', 2) >= 0;
            dots |= word.lastIndexOf('.', 2) >= 0;
        }
    }

    void merge(DateTally other) {
        count += other.count;
        dayFirst += other.dayFirst;
        monthFirst += other.monthFirst;
        yearFirst += other.yearFirst;
        ordered += other.ordered;
        slashes |= other.slashes;
        dots |= other.dots;
    }

    long count() {
        return count;
    }

    /**
     * Returns the orders in which the most dates are valid. Custom settles two ties: with dots the month does not come
     * first, and with dots or slashes a two-digit year comes last.
     */
    List<Order> orders() {
        long most = Math.max(dayFirst, Math.max(monthFirst, yearFirst));
        List<Order> orders = new ArrayList<>();
        if (dayFirst == most) {
            orders.add(Order.DAY_FIRST);
        }
        if (monthFirst == most && !(dots && dayFirst == most)) {
            orders.add(Order.MONTH_FIRST);
        }
        if (yearFirst == most && (orders.isEmpty() || !(dots || slashes))) {
            orders.add(Order.YEAR_FIRST);
        }
        return orders;
    }

    /** Returns the orders to read new rows in. Where they and training disagree, both stay in doubt. */
    List<Order> orders(Order trained) {
        List<Order> own = orders();
        if (trained == Order.UNKNOWN) {
            return own;
        }
        if (own.contains(trained)) {
            return List.of(trained);
        }
        boolean unanimous = validIn(own.get(0)) == ordered;
        if (!unanimous || ordered - validIn(trained) < ColumnSurvey.ENOUGH_TO_OVERRULE) {
            own.add(trained);
        }
        return own;
    }

    private long validIn(Order order) {
        return order == Order.DAY_FIRST ? dayFirst : order == Order.MONTH_FIRST ? monthFirst : yearFirst;
    }

    /** Returns whether the dates need an order and prove none. */
    boolean isOpen() {
        return ordered > 0 && orders().size() > 1;
    }
}
