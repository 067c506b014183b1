package occam.datasets.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import occam.core.cells.DateText;
import occam.core.cells.Notation.Order;

/** Counts how many of a column's dates are valid in each order. */
final class DateTally {
    private static final List<Order> ORDERS = List.of(Order.DAY_FIRST, Order.MONTH_FIRST, Order.YEAR_FIRST);

    private final long[] valid = new long[ORDERS.size()];
    private long ordered;
    private boolean slashes;
    private boolean dots;

    void add(DateText date, String word) {
        if (date.needsOrder()) {
            ordered++;
            Arrays.setAll(valid, i -> valid[i] + (Double.isNaN(date.days(ORDERS.get(i))) ? 0 : 1));
            slashes |= word.lastIndexOf('/', 2) >= 0;
            dots |= word.lastIndexOf('.', 2) >= 0;
        }
    }

    void merge(DateTally other) {
        Arrays.setAll(valid, order -> valid[order] + other.valid[order]);
        ordered += other.ordered;
        slashes |= other.slashes;
        dots |= other.dots;
    }

    /**
     * Returns the orders in which the most dates are valid. Custom settles two ties: with dots the month does not come
     * first, and with dots or slashes a two-digit year comes last.
     */
    List<Order> orders() {
        long most = Arrays.stream(valid).max().orElseThrow();
        List<Order> orders = new ArrayList<>(ORDERS);
        orders.removeIf(order -> validIn(order) < most);
        if (dots && orders.contains(Order.DAY_FIRST)) {
            orders.remove(Order.MONTH_FIRST);
        }
        if ((dots || slashes) && orders.size() > 1) {
            orders.remove(Order.YEAR_FIRST);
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
        return valid[ORDERS.indexOf(order)];
    }

    /** Returns whether the dates need an order and prove none. */
    boolean isOpen() {
        return ordered > 0 && orders().size() > 1;
    }
}
