package occam.selection;

import java.util.List;

/** Chooses a search and runs it. */
final class Strategy {
    private final Target target;
    private final Effort effort;
    private final RowCache rows;

    Strategy(Target target, Effort effort) {
        this.target = target;
        this.effort = effort;
        this.rows = new RowCache(target.gram());
    }

    Outcome run(Search search) {
        if (search != Search.SAMPLE && SizePrior.count(target.space()) * target.plainCost() < 1e9) {
            return PlainEnumeration.run(target, effort.until(Deadline.NEVER)).orElseThrow();
        }
        return new Sampler(
                        target, rows, effort, Stepwise.run(target, rows, effort).top())
                .toTolerance();
    }

    List<String> notes() {
        return List.of();
    }
}
