package occam.selection.tree;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntPredicate;
import occam.core.linalg.Basis;
import occam.selection.linear.ColumnScorer;
import occam.selection.linear.Gram;
import occam.selection.linear.LeastSquaresScorer;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;
import occam.selection.space.Unit;
import occam.selection.space.UnitOrder;
import occam.selection.space.UnitTotals;

/**
 * A node of the include/exclude tree: some units are in, some are out, and the columns of the rest are at places 1 to
 * {@link #free}. The unit to be decided next is at the last places. Nodes are reused, and are for one thread.
 */
final class Node implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The products of the target, at place 0, and the undecided columns, with those that are in projected out. */
    final double[] schur;

    /** By place. */
    final int[] columns;

    /** By place. */
    final int[] units;

    /** The first {@link #chosenCount} are the units that are in. */
    final int[] chosen;

    final FullFit full;
    final Slopes slopes;

    int free;
    int chosenCount;
    UnitTotals totals = UnitTotals.NONE;

    /** The independent columns that are in; fewer than in the totals if units overlap, see {@link ColumnScorer}. */
    int rank;

    /** Under a dilution, the log of the factor for the units that are in. It bounds those of the models below. */
    double logDilution;

    private final ModelSpace space;
    private final Gram gram;
    private final boolean dilutes;
    private final int capacity;

    /** The places up to this one hold simple units that nothing depends on. They are decided last, in any order. */
    private final int simplePlaces;

    private final boolean[] in;

    private Node(ModelSpace space, Gram gram, int simplePlaces, int capacity) {
        int places = space.columnCount();
        this.space = space;
        this.gram = gram;
        this.simplePlaces = simplePlaces;
        this.dilutes = space.dilution().isPresent();
        this.capacity = capacity;
        this.schur = new double[Packed.row(places + 1)];
        this.columns = new int[places + 1];
        this.units = new int[places + 1];
        this.chosen = new int[Math.min(space.count(), space.maxSize()) + 1];
        this.in = new boolean[space.count()];
        this.full = new FullFit(places);
        this.slopes = new Slopes(places, capacity);
    }

    /** Returns the node with nothing decided. Of the units that are not simple, those of a good model come first. */
    static Node root(LeastSquaresScorer scorer, Subset good) {
        ModelSpace space = scorer.space();
        int[] order = UnitOrder.of(space, good);
        IntPredicate loose = unit -> space.isLoose(unit) && !space.unit(unit).fragile;
        int[] simple = Arrays.stream(order).filter(loose).toArray();
        int[] others = Arrays.stream(order).filter(loose.negate()).toArray();
        int places = space.columnCount();
        Gram gram = scorer.gram();
        Node root = new Node(space, gram, simple.length, gram.forced().length + space.maxRank() + 1);
        root.columns[0] = gram.target();
        root.place(simple);
        root.place(others);
        for (int i = 0; i <= places; i++) {
            for (int j = 0; j <= i; j++) {
                root.schur[Packed.at(i, j)] = gram.get(root.columns[i], root.columns[j]);
            }
        }
        root.slopes.start(gram, Arrays.copyOfRange(root.columns, 1, places + 1));
        root.refit();
        return root;
    }

    private void place(int[] firstToLast) {
        for (int i = firstToLast.length - 1; i >= 0; i--) {
            for (int column : space.unit(firstToLast[i]).columns) {
                columns[++free] = column;
                units[free] = firstToLast[i];
            }
        }
    }

    /** Returns a node with room for this one or any under it. */
    Node blank() {
        return new Node(space, gram, simplePlaces, capacity);
    }

    int simplePlaces() {
        return simplePlaces;
    }

    /** Returns whether each undecided column is a simple unit that may join the others freely. */
    boolean isSimple() {
        return free <= simplePlaces;
    }

    boolean overlaps() {
        return rank < totals.rank();
    }

    /** Returns whether the largest model has more columns than the rows can tell apart. */
    boolean isSaturated() {
        return rank + free > gram.freedom();
    }

    /** Brings the largest model's fit up to date, if it could not be updated. */
    void refit() {
        if (!full.isRegular()) {
            full.refit(schur, free, isSaturated());
        }
    }

    int spareSize() {
        return space.spareSize(totals);
    }

    /** Returns whether at most one more column can join, so that the models are read off without branching. */
    boolean isFringe() {
        return Math.min(free, spareSize()) <= (isSimple() ? 1 : 0);
    }

    /** Returns the R² that the column at this place would add. */
    double gain(int place) {
        int row = Packed.row(place);
        return schur[row] * schur[row] / schur[row + place];
    }

    /** Returns what the column at this place would add to {@link #logDilution}. */
    double logPivot(int place) {
        return dilutes ? Math.log(schur[Packed.at(place, place)]) : 0;
    }

    /** Returns the model of the units that are in, with the one at this place unless it is 0. */
    Subset subsetWith(int place) {
        chosen[chosenCount] = units[place];
        return Subset.of(chosen, chosenCount + (place > 0 ? 1 : 0));
    }

    /** Makes the simple unit at this place the next to be decided. */
    void moveLast(int place) {
        if (place < free) {
            Packed.swapWithLast(schur, place, free);
            full.swapWithLast(place, free);
            slopes.swap(place, free);
            swapWithLast(columns, place);
            swapWithLast(units, place);
        }
    }

    private void swapWithLast(int[] values, int place) {
        int value = values[place];
        values[place] = values[free];
        values[free] = value;
    }

    void copy(Node other) {
        copyDecisions(other, other.free);
        System.arraycopy(other.schur, 0, schur, 0, Packed.row(free + 1));
        slopes.copy(other.slopes, free);
    }

    private void copyDecisions(Node other, int places) {
        free = places;
        totals = other.totals;
        rank = other.rank;
        logDilution = other.logDilution;
        chosenCount = other.chosenCount;
        System.arraycopy(other.columns, 0, columns, 0, places + 1);
        System.arraycopy(other.units, 0, units, 0, places + 1);
        System.arraycopy(other.chosen, 0, chosen, 0, chosenCount);
        System.arraycopy(other.in, 0, in, 0, in.length);
        full.copy(other.full, places);
    }

    /** Becomes the parent's child that has its next unit, or returns false if no such model is allowed and possible. */
    boolean include(Node parent) {
        int index = parent.units[parent.free];
        Unit unit = space.unit(index);
        UnitTotals larger = parent.totals.plus(unit, 1);
        if (space.spareSize(larger) < 0 || !unit.isSupported(parent.in)) {
            return false;
        }
        copyDecisions(parent, parent.free - unit.columns.length);
        Node from = parent;
        for (int last = parent.free; last > free; last--) {
            if (from.isIndependent(last, parent.columns[last])) {
                slopes.include(from.slopes, from.schur, last, parent.columns[last]);
                logDilution += from.logPivot(last);
                Packed.eliminate(from.schur, last, schur);
                from = this;
                rank++;
            }
        }
        if (rank == parent.rank) {
            return false;
        }
        if (unit.columns.length > 1 && dilutes) {
            logDilution -= gram.basis(unit.columns).factor().logDeterminant();
        }
        totals = larger;
        chosen[chosenCount++] = index;
        in[index] = true;
        dropHopeless();
        return true;
    }

    /** Becomes its own child that lacks the next unit. */
    void exclude() {
        for (int left = space.unit(units[free]).columns.length; left > 0; left--) {
            full.leaveOut(free--);
        }
        if (free == simplePlaces) {
            dropHopeless();
        }
    }

    /** Once only simple units are left, drops those that heredity forbids or that depend on the columns in. */
    private void dropHopeless() {
        if (!isSimple() || (free < simplePlaces && full.isRegular())) {
            return;
        }
        for (int place = free; place > 0; place--) {
            if (!isIndependent(place, columns[place])
                    || !space.unit(units[place]).isSupported(in)) {
                moveLast(place);
                full.leaveOut(free--);
            }
        }
    }

    /** Returns whether the column at this place has more left than rounding, by the rule of {@link Basis}. */
    private boolean isIndependent(int place, int column) {
        double rounding = gram.rounding(column);
        double[] onIncluded = slopes.byPlace[place];
        for (int c = gram.forcedCount(); c < slopes.count; c++) {
            rounding += onIncluded[c] * onIncluded[c] * gram.rounding(slopes.columns[c]);
        }
        return schur[Packed.at(place, place)] > rounding;
    }
}
