package occam.core.fit.noise;

import java.util.Arrays;
import java.util.List;
import occam.core.Words;
import occam.core.data.Dataset;

/** The levels of a role that occur in the rows, numbered in the order of their codes. */
final class RoleLevels extends Groups {
    final int role;
    private final List<String> labels;

    RoleLevels(Dataset data, String column) {
        this(data, data.layout().role(column), data.role(column));
    }

    /** Takes codes that were computed from the role's. */
    RoleLevels(Dataset data, int role, double[] codes) {
        super(new Groups(codes));
        this.role = role;
        labels = role == JointNoise.ROW_ROLE
                ? List.of()
                : data.layout().roles().get(role).levels();
    }

    List<Double> codes() {
        return Arrays.stream(values).boxed().toList();
    }

    String name(int level) {
        double code = values[level];
        return code >= 0 && code < labels.size() ? labels.get((int) code) : Words.spelling(code);
    }
}
