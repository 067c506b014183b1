package occam.selection.space;

import occam.core.InvalidInputException;

/** The order in which an enumeration decides on units. */
public final class UnitOrder {
    private final ModelSpace space;
    private final int[] order;
    private final boolean[] placed;
    private final boolean[] waiting;
    private int count;

    private UnitOrder(ModelSpace space) {
        this.space = space;
        this.order = new int[space.count()];
        this.placed = new boolean[order.length];
        this.waiting = new boolean[order.length];
    }

    /** Returns the units, the fragile ones and then those of a good model first, but parents before dependants. */
    public static int[] of(ModelSpace space, Subset good) {
        UnitOrder sorter = new UnitOrder(space);
        for (int unit : space.units(each -> each.fragile)) {
            sorter.place(unit);
        }
        for (int i = 0; i < good.size(); i++) {
            sorter.place(good.get(i));
        }
        for (int unit = 0; unit < space.count(); unit++) {
            sorter.place(unit);
        }
        return sorter.order;
    }

    private void place(int unit) {
        if (placed[unit]) {
            return;
        }
        if (waiting[unit]) {
            throw new InvalidInputException(
                    "Two groups each hold a parent of a feature in the other, so neither can enter first. Join them"
                            + " into one --group, or use --heredity none.");
        }
        waiting[unit] = true;
        for (int[] any : space.unit(unit).needs) {
            for (int parent : any) {
                place(parent);
            }
        }
        placed[unit] = true;
        order[count++] = unit;
    }
}
