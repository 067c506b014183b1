package occam.selection.rows;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.fit.Noise;

/**
 * A form of the noise that residuals suggest, for a fit to weigh.
 *
 * @param form its name for the user
 * @param rows the rows, with the roles that it reads
 * @param tails what its gain is divided by, since heavy tails inflate it
 * @param charge the price of having picked its columns
 * @param sign says what shows it, given its one hyperparameter
 */
public record Suspect(
        String form, Noise noise, Dataset rows, double tails, double charge, DoubleFunction<String> sign) {
    /** Returns the rows with a column in this role, in place of any that the column had. */
    static Dataset withRole(Dataset rows, Role role, double[] values) {
        Layout layout = rows.layout();
        List<Role> roles = Stream.concat(
                        layout.roles().stream().filter(other -> !other.column().equals(role.column())), Stream.of(role))
                .toList();
        double[][] columns = new double[layout.width() + 1 + roles.size()][];
        Arrays.setAll(
                columns,
                j -> j <= layout.width()
                        ? rows.column(j)
                        : j == columns.length - 1
                                ? values
                                : rows.role(roles.get(j - layout.width() - 1).column()));
        return Dataset.wrap(
                new Layout(layout.target(), layout.terms(), roles),
                columns,
                IntStream.range(0, rows.size()).mapToLong(rows::sourceRow).toArray());
    }
}
