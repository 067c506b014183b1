package occam.report.plot;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.Period;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import occam.core.cells.DateStyle;

/** Chooses round values along a scale, and writes them. */
final class Ticks {
    private static final double YEAR = 365.25;
    private static final double MONTH = YEAR / 12;
    private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

    record Tick(double value, Label label) {}

    private Ticks() {}

    /** Returns no more than {@code most} + 1 ticks, or every category. */
    static List<Tick> along(Scale scale, int most) {
        List<String> names = scale.axis().names;
        return switch (scale.axis().kind) {
            case BARE -> List.of();
            case CATEGORIES ->
                IntStream.range(0, names.size())
                        .mapToObj(i -> new Tick(i, Label.small(names.get(i))))
                        .toList();
            case LINEAR -> linear(scale.from(), scale.to(), (scale.to() - scale.from()) / most);
            case WHOLE -> linear(scale.from(), scale.to(), Math.max(1, (scale.to() - scale.from()) / most));
            case DATES ->
                dates(scale.from(), scale.to(), most, names.stream().findFirst().map(DateStyle::new));
            case LOG -> logarithmic(scale.from(), scale.to(), most);
        };
    }

    private static List<Tick> linear(double from, double to, double leastStep) {
        BigDecimal step = roundStep(leastStep);
        double size = Math.max(Math.abs(from), Math.abs(to));
        boolean scientific = (size >= 1e7 || size < 1e-4) && size < 1000 * leastStep;
        return multiples(step.doubleValue(), from, to)
                .mapToObj(k -> tick(step.multiply(BigDecimal.valueOf(k)), scientific))
                .toList();
    }

    private static List<Tick> logarithmic(double from, double to, int most) {
        if (to - from < 1) {
            double lowest = Math.pow(10, from);
            double highest = Math.pow(10, to);
            return linear(lowest, highest, (highest - lowest) / most);
        }
        int decades = roundStep(Math.max(1, (to - from) / most)).intValue();
        int[] mantissas =
                3 * (to - from) <= most + 1 ? new int[] {1, 2, 5} : to - from < 2 ? new int[] {1, 3} : new int[] {1};
        boolean scientific = from < -4 || to >= 4;
        return multiples(decades, from - 1, to)
                .boxed()
                .flatMap(k -> IntStream.of(mantissas).mapToObj(m -> BigDecimal.valueOf(m, (int) -(k * decades))))
                .map(value -> tick(value, scientific))
                .filter(tick -> Math.log10(tick.value()) >= from - 1e-9 && Math.log10(tick.value()) <= to + 1e-9)
                .toList();
    }

    /** Returns the first of 1, 2 or 5 times a power of ten that is at least as large as asked. */
    static BigDecimal roundStep(double least) {
        int exponent = (int) Math.floor(Math.log10(least));
        double mantissa = least / Math.pow(10, exponent) - 1e-9;
        int round = mantissa <= 1 ? 1 : mantissa <= 2 ? 2 : mantissa <= 5 ? 5 : 10;
        return BigDecimal.valueOf(round, -exponent).stripTrailingZeros();
    }

    private static LongStream multiples(double step, double from, double to) {
        return LongStream.rangeClosed((long) Math.ceil(from / step - 1e-9), (long) Math.floor(to / step + 1e-9));
    }

    private static Tick tick(BigDecimal value, boolean scientific) {
        String text = value.signum() == 0 ? "0" : scientific ? scientific(value) : value.toPlainString();
        return new Tick(value.doubleValue(), Label.small(text.replace('-', '−')));
    }

    private static String scientific(BigDecimal value) {
        int exponent = value.precision() - value.scale() - 1;
        String mantissa = value.movePointLeft(exponent).stripTrailingZeros().toPlainString();
        StringBuilder text = new StringBuilder(mantissa.equals("1") ? "10" : mantissa + "×10");
        Integer.toString(exponent).chars().forEach(c -> text.append(c == '-' ? '⁻' : SUPERSCRIPTS.charAt(c - '0')));
        return text.toString();
    }

    /** Chooses the starts of years, months or days along a scale of days since 1970. */
    private static List<Tick> dates(double from, double to, int most, Optional<DateStyle> written) {
        double leastStep =
                Math.max((to - from) / most, written.map(DateStyle::leastDays).orElse(0));
        LocalDate first = LocalDate.ofEpochDay((long) Math.floor(from));
        Period step;
        if (leastStep > 6 * MONTH) {
            step = Period.ofYears(roundStep(Math.max(1, leastStep / YEAR)).intValue());
            first = LocalDate.of(first.getYear() - Math.floorMod(first.getYear(), step.getYears()), 1, 1);
        } else if (leastStep > 20) {
            step = Period.ofMonths(leastStep > 3 * MONTH ? 6 : (int) Math.ceil(leastStep / MONTH));
            first = first.withDayOfYear(1);
        } else {
            step = Period.ofDays((int) Math.ceil(leastStep));
        }
        int hidden = step.getYears() > 0 ? "-01-01".length() : step.getMonths() > 0 ? "-01".length() : 0;
        return Stream.iterate(first, date -> date.toEpochDay() <= to, date -> date.plus(step))
                .filter(date -> date.toEpochDay() >= from)
                .map(date -> new Tick(
                        (double) date.toEpochDay(),
                        Label.small(written.filter(style -> hidden < "-01-01".length())
                                .map(style -> style.write((double) date.toEpochDay()))
                                .orElse(date.toString()
                                        .substring(0, date.toString().length() - hidden)))))
                .toList();
    }
}
