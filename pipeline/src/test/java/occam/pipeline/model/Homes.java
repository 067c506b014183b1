package occam.pipeline.model;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.selection.SelectOptions;

/** An invented table in which the price depends on area, district and garden, but not on floor or the day sold. */
public final class Homes {
    private static final List<String> DISTRICTS = List.of("centre", "north", "south");

    private Homes() {}

    public static MemoryTable table(int rows, long seed) {
        Random random = new Random(seed);
        double[] area = column(rows, i -> 40 + random.nextInt(1000) / 10.0);
        double[] district = column(rows, i -> random.nextInt(DISTRICTS.size()));
        double[] garden = column(rows, i -> random.nextInt(2));
        return MemoryTable.builder()
                .labels("ref", labels(column(rows, i -> i), i -> "H" + i))
                .numbers("area", area)
                .labels("district", labels(district, DISTRICTS::get))
                .labels("garden", labels(garden, i -> i == 1 ? "TRUE" : "FALSE"))
                .numbers("floor", column(rows, i -> random.nextInt(6)))
                .dates(
                        "sold",
                        IntStream.range(0, rows)
                                .mapToObj(LocalDate.of(2024, 1, 1)::plusDays)
                                .toArray(LocalDate[]::new))
                .numbers(
                        "price",
                        column(
                                rows,
                                i -> 50 + 3 * area[i] - 40 * district[i] + 25 * garden[i] + 10 * random.nextGaussian()))
                .build();
    }

    /** Selects on 120 rows, with encoding options given as name, value, name, value. */
    public static Model model(String... options) {
        Problem problem = Problem.of(table(120, 1), "price");
        for (int i = 0; i < options.length; i += 2) {
            problem = problem.with(options[i], options[i + 1]);
        }
        return Occam.select(problem, SelectOptions.DEFAULTS).model();
    }

    /** Returns each row by name, with numbers as doubles and the rest as text. */
    public static List<Map<String, Object>> named(MemoryTable table) {
        List<Map<String, Object>> rows = new ArrayList<>();
        IntStream.range(0, table.size()).forEach(row -> rows.add(new HashMap<>()));
        for (Column column : table.columns()) {
            double[] numbers = table.numbers(column.name());
            String[] labels = table.labels(column.name());
            for (int i = 0; i < labels.length; i++) {
                rows.get(i).put(column.name(), column.type() == Column.Type.NUMBER ? (Object) numbers[i] : labels[i]);
            }
        }
        return rows;
    }

    private static double[] column(int rows, IntToDoubleFunction value) {
        return IntStream.range(0, rows).mapToDouble(value).toArray();
    }

    private static String[] labels(double[] codes, IntFunction<String> label) {
        return Arrays.stream(codes).mapToObj(code -> label.apply((int) code)).toArray(String[]::new);
    }
}
