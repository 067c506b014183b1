package occam.core.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Cycle;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.fit.noise.FlatSpan;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.JointNoise;
import occam.core.fit.noise.LevelCells;
import occam.core.fit.noise.LinkEffects;
import occam.core.fit.noise.NoiseForm;
import occam.core.fit.noise.NoiseSetting;
import occam.core.fit.noise.RandomEffects;
import occam.core.fit.noise.RowOrder;
import occam.core.fit.noise.Stretches;
import occam.core.fit.noise.Succession;
import occam.core.fit.noise.Tent;
import occam.core.fit.noise.VarianceNoise;
import occam.core.fit.noise.Wave;
import occam.core.fit.prior.Frame;
import occam.core.linalg.Dense;

/** A noise over the rows whose roles it reads: as a Gaussian form of B, or as effects in a family's link. */
public record NoiseOfRows(Noise noise, Dataset rows) {
    /** Returns the form, for a noise that does not {@link Noise#streams stream}. */
    NoiseForm form(Map<String, Double> fixed, Frame frame, int weights, boolean asked) {
        if (noise.countsRows()) {
            throw new InvalidInputException(
                    "--noise counts joins no other form of a Gaussian noise, nor --absorb. Repeat the rows instead.");
        }
        boolean nugget = noise.parts().contains(Noise.NUGGET);
        requireSeries(Noise.NUGGET);
        Dataset all = completed();
        Function<Noise, NoiseSetting> setting = part -> setting(part, all, fixed, weights, asked);
        List<NoiseForm> forms = noise.parts().stream()
                .flatMap(part -> Stream.ofNullable(part.kind().form).map(form -> form.apply(setting.apply(part))))
                .toList();
        List<String> flat = distinct(noise.absorbed().stream());
        if (noise.more().isEmpty()
                && flat.isEmpty()
                && !forms.isEmpty()
                && !noise.isOnly(Noise.Kind.PANEL, Noise.Kind.KNOWN)) {
            return forms.get(0);
        }
        List<String> named = distinct(noise.firstColumns(Noise.Kind.CLUSTERS));
        List<String> clusters = new ArrayList<>(nugget ? List.of(JointNoise.ROW) : List.of());
        List<String> notes = new ArrayList<>();
        for (String column : randomEffects()) {
            boolean covered = FlatSpan.covers(rows, column, flat, frame);
            if (!covered && !(FlatSpan.isOneRowEach(rows, column) && (forms.isEmpty() || !named.contains(column)))) {
                clusters.add(column);
            } else if (named.contains(column) && noise.slopes().isEmpty()) {
                notes.add("--noise clusters:" + column + " is unidentified and does nothing, since "
                        + (!covered
                                ? "every cluster has one row."
                                : new Groups(rows.role(column)).count() == 1
                                        ? "all rows are in one cluster."
                                        : "the forced or absorbed effects already fit each cluster's level. For noise that persists over time within each, use --noise panel:"
                                                + column + ",TIME."));
            }
        }
        return new JointNoise(setting.apply(noise), forms, flat, shared(clusters), notes);
    }

    /** Returns its dependence as effects in each of so many linear predictors, unless the rows are independent. */
    public Optional<LinkEffects> inLinks(int outputs) {
        List<String> flat = distinct(noise.absorbed().stream());
        Dataset all = completed();
        return flat.isEmpty() && noise.isOnly(Noise.Kind.WEIGHTS, Noise.Kind.COUNTS, Noise.Kind.VARIANCE)
                ? Optional.empty()
                : Optional.of(new LinkEffects(
                        all,
                        outputs,
                        flat,
                        shared(Stream.concat(
                                        Stream.of(JointNoise.ROW)
                                                .filter(any -> noise.parts().contains(Noise.NUGGET)),
                                        randomEffects().stream().filter(column -> !flat.contains(column)))
                                .toList()),
                        noise.parts().stream()
                                .filter(part -> part.kind().correlatesRows())
                                .findFirst()
                                .map(part -> new Succession(all, roleNames(part), depth(), true))));
    }

    /** Returns its variance, if it has one, to scale a family's dispersion. */
    public Optional<VarianceNoise> inDispersion() {
        return noise.parts().stream()
                .filter(part -> part.kind() == Noise.Kind.VARIANCE)
                .findAny()
                .map(part -> new VarianceNoise(setting(part, rows, Map.of(), 0, true)));
    }

    private void requireSeries(Noise part) {
        if (noise.parts().contains(part) && !noise.isSerial()) {
            throw new InvalidInputException(
                    "--noise %s goes with noise that is correlated over time. Write it as ar1+%s, or after a panel.",
                    part, part);
        }
    }

    private int depth() {
        return noise.parts().contains(Noise.LAG2) ? 2 : 1;
    }

    private NoiseSetting setting(Noise part, Dataset all, Map<String, Double> fixed, int weights, boolean asked) {
        return new NoiseSetting(
                all,
                roleNames(part),
                depth(),
                fixed,
                weights,
                asked,
                () -> part.matrix().orElseThrow().covariance(all));
    }

    /** Returns the columns whose levels have random effects. A label without levels was read off a categorical feature, which carries the effect itself. */
    public List<String> randomEffects() {
        Predicate<String> carried = unit -> rows.layout().roles().contains(Role.label(unit))
                && rows.layout().termNames().contains(unit);
        return distinct(Stream.concat(
                noise.firstColumns(Noise.Kind.PANEL).filter(carried.negate()),
                noise.parts().stream()
                        .filter(part -> part.kind() == Noise.Kind.CLUSTERS)
                        .map(Noise::columns)
                        .filter(columns -> columns.size() == 1 || !carried.test(columns.get(0)))
                        .map(columns -> columns.get(0))));
    }

    private RandomEffects shared(List<String> clusters) {
        return new RandomEffects(
                clusters,
                noise.slopes().stream()
                        .map(both -> distinct(both.stream()))
                        .filter(both -> both.size() == 2)
                        .distinct()
                        .toList(),
                noise.parts().stream()
                        .filter(Noise::isSmooth)
                        .map(this::smooth)
                        .distinct()
                        .toList());
    }

    private RandomEffects.Smooth smooth(Noise part) {
        List<String> columns = part.columns();
        return switch (part.kind()) {
            case FIELD -> Tent.field(rows, columns);
            case CELLS -> LevelCells.of(rows, columns);
            case BATCHES -> Stretches.of(rows);
            default -> Wave.season(rows, columns.get(0), new Cycle(columns.get(1)));
        };
    }

    /** A series reads one time, even if that has parts or is the order of a unit's rows. */
    private static List<String> roleNames(Noise part) {
        if (part.kind() == Noise.Kind.PANEL && part.columns().size() == 1) {
            return List.of(part.columns().get(0), RowOrder.TURN.column());
        }
        return part.kind() == Noise.Kind.AR1 && part.columns().size() > 1
                ? List.of(Words.joined(part.columns()))
                : part.columns();
    }

    /** Returns the rows with the roles that no column gives. */
    private Dataset completed() {
        requireSeries(Noise.LAG2);
        return noise.parts().contains(Noise.NUGGET)
                ? timed().withRole(Role.number(JointNoise.ROW), Dense.tabulate(rows.size(), row -> row))
                : timed();
    }

    private Dataset timed() {
        return noise.parts().stream()
                .filter(part -> !roleNames(part).equals(part.columns())
                        && !rows.layout().roles().contains(RowOrder.TURN))
                .findAny()
                .map(part -> part.kind() == Noise.Kind.PANEL
                        ? rows.withRole(
                                RowOrder.TURN,
                                RowOrder.turns(rows.role(part.columns().get(0))))
                        : rows.withRole(
                                Role.number(roleNames(part).get(0)),
                                RowOrder.time(
                                        part.columns().stream().map(rows::role).toList())))
                .orElse(rows);
    }

    private List<String> distinct(Stream<String> typed) {
        return typed.map(column ->
                        rows.layout().roles().get(rows.layout().role(column)).column())
                .distinct()
                .toList();
    }
}
