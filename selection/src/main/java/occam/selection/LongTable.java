package occam.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import occam.core.Decision;
import occam.selection.check.Scan;
import occam.selection.suspect.Suspect;

/** Chooses the noise of a table that is being streamed, when a form needs the rows in memory. */
final class LongTable {
    /** So many cells leave room in a heap of 256 MB. */
    private static final long MOST_LOADED = 1 << 23;

    /** The pieces of a season or a field take as much memory as so many columns. */
    private static final int SMOOTH_COLUMNS = 48;

    private LongTable() {}

    /** Holds all the rows if they fit. Otherwise it holds as many as do, if that changes the answer. */
    static Optional<Dependence> held(Dependence streamed, List<Suspect> needy, RunPlan plan, Consumer<Decision> noted) {
        Scan rows = streamed.rows();
        long smooth = needy.stream().filter(each -> each.noise().isSmooth()).count();
        double room = MOST_LOADED
                / ((double) rows.products().rows()
                        * (double) (rows.sample().layout().width() + 1 + smooth * SMOOTH_COLUMNS));
        if (!needy.isEmpty() && room >= 1) {
            return Optional.of(new Dependence(
                            rows.thinned(1),
                            streamed.own(),
                            streamed.pilot(),
                            streamed.taken(),
                            streamed.gain(),
                            streamed.levels())
                    .improved(plan, noted));
        }
        if (!plan.acts() || plan.isLate() || needy.stream().noneMatch(each -> each.promise() > Suspect.MARGIN)) {
            return Optional.empty();
        }
        // The sample is quicker to show that there is no need.
        return ofSome(streamed, rows.of(rows.sample()), plan, any -> {})
                .flatMap(any -> ofSome(streamed, rows.thinned(room), plan, noted));
    }

    /** Fewer rows cost power, and a noise that is left out makes false features sure. So they are used if it takes a feature out. */
    private static Optional<Dependence> ofSome(Dependence all, Scan some, RunPlan plan, Consumer<Decision> noted) {
        Dependence plain = Dependence.plain(some, all.own(), plan);
        List<Decision> notes = new ArrayList<>();
        Dependence best = plain.improved(plan, notes::add);
        if (plain.pilot().features().stream()
                .filter(name -> some.sample().layout().named(name).isStraight())
                .allMatch(best.pilot().features()::contains)) {
            return Optional.empty();
        }
        notes.forEach(noted);
        noted.accept(new Decision.Note(
                Decision.Stage.ROWS,
                "some",
                String.format(
                        Locale.ROOT,
                        "Noise %s changes the answer, but needs the rows in memory, so %,d of %,d are used. Name it in --noise to use them all.",
                        best.form(),
                        some.sample().size(),
                        all.rows().products().rows()),
                true));
        return Optional.of(best);
    }
}
