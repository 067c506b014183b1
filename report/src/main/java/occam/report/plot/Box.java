package occam.report.plot;

/**
 * A rectangle in the units of a plot's axes. An infinite side lies on the plot's edge.
 *
 * @param left one end along x
 * @param right the other end along x
 * @param bottom one end along y
 * @param top the other end along y
 */
public record Box(double left, double right, double bottom, double top) {
    /** Returns the cell of a heat map whose axes are both categories. */
    public static Box cell(int column, int row) {
        return new Box(column - 0.48, column + 0.48, row - 0.48, row + 0.48);
    }

    /** Returns a bar that lies along a row. */
    public static Box lying(int row, double from, double to) {
        return new Box(from, to, row - 0.38, row + 0.38);
    }

    /** Returns a bar that stands on zero, for an axis of whole numbers. */
    public static Box standing(double x, double height) {
        return new Box(x - 0.4, x + 0.4, 0, height);
    }
}
