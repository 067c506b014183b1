package occam.selection.rows;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.fit.Noise;
import occam.core.fit.noise.FlatSpan;

/** The checks of rows whose effects are absorbed or forced. Absorbed ones are judged by what their levels leave of them. */
public final class EffectRows {
    private EffectRows() {}

    /** Rows of different levels are no copies, however alike they are otherwise. */
    public static Glance withoutCopies(Glance all, List<String> absorbed, Execution execution) {
        if (absorbed.isEmpty()) {
            return all.withoutCopies(execution);
        }
        Dataset rows = all.sample();
        int width = rows.layout().width();
        double[][] columns = new double[absorbed.size() + width + 1][];
        Arrays.setAll(
                columns, j -> j < absorbed.size() ? rows.role(absorbed.get(j)) : rows.column(j - absorbed.size()));
        Dataset distinct = Glance.of(
                        Dataset.wrap(
                                Layout.numbered(columns.length - 1),
                                columns,
                                LongStream.range(0, rows.size()).toArray()),
                        execution)
                .withoutCopies(execution)
                .sample();
        return distinct.size() == rows.size()
                ? all
                : Glance.of(
                        rows.rows(IntStream.range(0, distinct.size())
                                .map(row -> (int) distinct.sourceRow(row))
                                .toArray()),
                        execution);
    }

    /** Rows are far only if they are so within their levels too: a level's own effect may be as extreme as it likes. */
    public static FarRows far(Glance all, List<String> effects, Pilot.Flat flat, Execution execution) {
        FarRows far = FarRows.of(all, flat, execution);
        return effects.isEmpty()
                        || far.rows().isEmpty()
                        || Set.copyOf(FarRows.of(within(all, effects, execution), flat, execution)
                                        .rows())
                                .containsAll(far.rows())
                ? far
                : new FarRows(List.of(), List.of(), all);
    }

    private static Glance within(Glance all, List<String> absorbed, Execution execution) {
        return absorbed.isEmpty() ? all : Glance.of(FlatSpan.within(all.sample(), absorbed), execution);
    }

    /** Returns the forms that {@link NoiseShape#choose} cannot weigh: a panel, and under absorbed effects any other. */
    public static List<Suspect> suspects(Glance all, List<String> absorbed, Pilot.Flat flat, Execution execution) {
        if (absorbed.isEmpty()
                && Panels.categories(all.products().layout(), flat.forced()).isEmpty()) {
            return List.of();
        }
        Glance within = within(all, absorbed, execution);
        Pilot pilot = Pilot.of(within.products(), flat);
        if (!pilot.leavesNoise()) {
            return List.of();
        }
        double[] residuals = pilot.residuals(within.sample());
        Optional<Suspect> serial = Panels.suspect(all.sample(), residuals, absorbed, flat.forced());
        if (!absorbed.isEmpty()) {
            return Stream.concat(serial.stream(), VarianceShape.suspect(all, residuals).stream())
                    .toList();
        }
        if (serial.isPresent() && all.sample().size() < all.products().rows()) {
            Dataset rows = all.design().load(execution);
            serial = Panels.suspect(rows, pilot.residuals(rows), absorbed, flat.forced());
        }
        return serial.filter(suspect -> suspect.noise().kind() == Noise.Kind.PANEL).stream()
                .toList();
    }
}
