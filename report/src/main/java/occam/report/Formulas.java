package occam.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.CurveFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.PairFeature;
import occam.core.encoding.feature.ProductFeature;
import occam.core.encoding.feature.ProductFeature.Factor;
import occam.core.encoding.feature.Spline;
import occam.report.format.Numbers;

/** Spells out what each coefficient multiplies: the column named {@code age^2} is {@code (age - 48.5181)^2}. */
public final class Formulas {
    private static final int CENTRE_DIGITS = 6;
    private static final int CENTRE_PLACES = 3;

    /** The cubes of a spline partly cancel, so its numbers need this many more digits than a centre. */
    private static final int SPLINE_DIGITS = 3;

    /** By column: its formula, exact or rounded for reading. */
    private final Map<String, Function<Boolean, String>> formulas = new LinkedHashMap<>();

    /** Finds the centred powers and products, and the splines, among the encoded columns. */
    public Formulas(Encoding encoding) {
        for (Feature feature : encoding.features()) {
            if ((feature instanceof PairFeature pair ? pair.product() : feature) instanceof ProductFeature product) {
                product.columns().stream()
                        .filter(column -> column.factors().stream().anyMatch(factor -> factor.centre() != 0))
                        .forEach(column -> put(column.name(), column.factors(), Formulas::power));
            } else if (feature instanceof CurveFeature curve) {
                List<String> names = curve.term().columns();
                for (int c = 0; c < names.size(); c++) {
                    put(names.get(c), curve.columns().get(c), Formulas::spline);
                }
            }
        }
    }

    private <T> void put(String column, List<T> factors, BiFunction<T, Boolean, String> formula) {
        formulas.put(
                column,
                exact -> factors.stream()
                        .map(factor -> formula.apply(factor, exact))
                        .collect(Collectors.joining(" * ")));
    }

    /** Returns a column's formula with its numbers rounded for reading, or its name if that says it all. */
    public String shown(String column) {
        return formulas.getOrDefault(column, exact -> column).apply(false);
    }

    /** Returns a column's formula at full precision, or its name if that says it all. */
    public String exact(String column) {
        return formulas.getOrDefault(column, exact -> column).apply(true);
    }

    /** Returns the exact formula of each column whose name does not say it all. */
    public Map<String, String> all() {
        Map<String, String> all = new LinkedHashMap<>();
        formulas.keySet().forEach(column -> all.put(column, exact(column)));
        return Collections.unmodifiableMap(all);
    }

    private static String power(Factor factor, boolean exact) {
        return "(" + shifted(factor.column(), factor.centre(), exact, 0)
                + (factor.power() > 1 ? ")^" + factor.power() : ")");
    }

    private static String spline(Spline spline, boolean exact) {
        DoubleFunction<String> from = origin -> shifted(spline.column(), origin, exact, SPLINE_DIGITS);
        StringBuilder sum =
                new StringBuilder(weight(spline.slope(), exact) + " * (" + from.apply(spline.centre()) + ")");
        if (spline.level() != 0) {
            sum.append(added(spline.level(), exact));
        }
        List<Double> knots = spline.knots();
        if (spline.isTent()) {
            double half = (knots.get(1) - knots.get(0)) / 2;
            String distance = "abs(" + from.apply(knots.get(0) + half) + ") / " + weight(half, exact);
            sum.append(added(spline.weight(), exact) + " * max(1 - " + distance + ", 0)");
        }
        List<Double> cubes = spline.cubes();
        for (int k = 0; k < cubes.size(); k++) {
            sum.append(added(cubes.get(k), exact) + " * max(" + from.apply(knots.get(k)) + ", 0)^3");
        }
        return "(" + sum + ")";
    }

    private static String added(double value, boolean exact) {
        return (value < 0 ? " - " : " + ") + weight(Math.abs(value), exact);
    }

    private static String weight(double value, boolean exact) {
        return exact ? Numbers.exact(value) : (value < 0 ? "-" : "") + rounded(Math.abs(value), SPLINE_DIGITS);
    }

    private static String shifted(String column, double centre, boolean exact, int moreDigits) {
        return column
                + (centre < 0 ? " + " : " - ")
                + (exact ? Numbers.exact(Math.abs(centre)) : rounded(Math.abs(centre), moreDigits));
    }

    /** A year or a time lies far from zero beside its spread, so a large centre keeps its decimals. */
    private static String rounded(double centre, int moreDigits) {
        BigDecimal value = BigDecimal.valueOf(centre);
        int digits = moreDigits + Math.max(CENTRE_DIGITS, value.precision() - value.scale() + CENTRE_PLACES);
        BigDecimal rounded = value.round(new MathContext(digits)).stripTrailingZeros();
        return centre < 1 ? rounded.toString().replace('E', 'e') : rounded.toPlainString();
    }
}
