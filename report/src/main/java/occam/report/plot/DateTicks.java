package occam.report.plot;

import java.time.LocalDate;
import java.time.Period;
import java.util.List;
import java.util.stream.Stream;
import occam.report.plot.Ticks.Tick;

/** Chooses the starts of years, months or days along a scale of days since 1970. */
final class DateTicks {
    private static final double YEAR = 365.25;
    private static final double MONTH = YEAR / 12;

    private DateTicks() {}

    static List<Tick> along(double from, double to, int most) {
        double leastStep = (to - from) / most;
        LocalDate first = LocalDate.ofEpochDay((long) Math.floor(from));
        Period step;
        if (leastStep > 6 * MONTH) {
            step = Period.ofYears(Ticks.roundStep(Math.max(1, leastStep / YEAR)).intValue());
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
                        Label.small(date.toString().substring(0, date.toString().length() - hidden))))
                .toList();
    }
}
