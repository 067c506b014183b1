package occam.datasets;

import java.util.ArrayList;
import java.util.List;
import occam.datasets.cells.DateText;

/** Counts how many of a column's dates are valid in each order. */
final class DateTally {
    private long count;
    private long dayFirst;
    private long monthFirst;
    private long yearFirst;
    private boolean needsOrder;
    private boolean slashes;
    private boolean dots;

    void add(DateText date, String word) {
        count++;
        if (date.needsOrder()) {
            needsOrder = true;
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
        needsOrder |= other.needsOrder;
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
    List<DateOrder> orders() {
        long most = Math.max(dayFirst, Math.max(monthFirst, yearFirst));
        List<DateOrder> orders = new ArrayList<>();
        if (dayFirst == most) {
            orders.add(DateOrder.DAY_FIRST);
        }
        if (monthFirst == most && !(dots && dayFirst == most)) {
            orders.add(DateOrder.MONTH_FIRST);
        }
        if (yearFirst == most && (orders.isEmpty() || !(dots || slashes))) {
            orders.add(DateOrder.YEAR_FIRST);
        }
        return orders;
    }

    /** Returns whether the dates need an order and prove none. */
    boolean isOpen() {
        return needsOrder && orders().size() > 1;
    }
}
