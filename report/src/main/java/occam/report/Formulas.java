package occam.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.ProductFeature;
import occam.core.encoding.feature.ProductFeature.Factor;
import occam.core.encoding.feature.ProductFeature.Monomial;
import occam.report.format.Numbers;

/** Spells out what each coefficient multiplies: the column named {@code age^2} is {@code (age - 48.5181)^2}. */
public final class Formulas {
    private static final int CENTRE_DIGITS = 6;
    private static final int CENTRE_PLACES = 3;

    private final Map<String, Monomial> centred = new LinkedHashMap<>();

    /** Finds the centred powers and products among the encoded columns. */
    public Formulas(Encoding encoding) {
        for (Feature feature : encoding.features()) {
            if (feature instanceof ProductFeature product) {
                product.columns().stream()
                        .filter(column -> column.factors().stream().anyMatch(factor -> factor.centre() != 0))
                        .forEach(column -> centred.put(column.name(), column));
            }
        }
    }

    /** Returns a column's formula with its centres rounded for reading, or its name if that says it all. */
    public String shown(String column) {
        return formula(column, Formulas::rounded);
    }

    /** Returns a column's formula at full precision, or its name if that says it all. */
    public String exact(String column) {
        return formula(column, Numbers::exact);
    }

    /** Returns the exact formula of each column whose name does not say it all. */
    public Map<String, String> all() {
        Map<String, String> all = new LinkedHashMap<>();
        centred.keySet().forEach(column -> all.put(column, exact(column)));
        return Collections.unmodifiableMap(all);
    }

    private String formula(String column, DoubleFunction<String> number) {
        Monomial monomial = centred.get(column);
        return monomial == null
                ? column
                : monomial.factors().stream()
                        .map(factor -> formula(factor, number))
                        .collect(Collectors.joining(" * "));
    }

    private static String formula(Factor factor, DoubleFunction<String> number) {
        return "(" + factor.column() + (factor.centre() < 0 ? " + " : " - ") + number.apply(Math.abs(factor.centre()))
                + (factor.power() > 1 ? ")^" + factor.power() : ")");
    }

    /** A year or a time lies far from zero beside its spread, so a large centre keeps its decimals. */
    private static String rounded(double centre) {
        BigDecimal value = BigDecimal.valueOf(centre);
        int digits = Math.max(CENTRE_DIGITS, value.precision() - value.scale() + CENTRE_PLACES);
        BigDecimal rounded = value.round(new MathContext(digits)).stripTrailingZeros();
        return centre < 1 ? rounded.toString().replace('E', 'e') : rounded.toPlainString();
    }
}
