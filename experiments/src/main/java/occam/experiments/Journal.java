package occam.experiments;

import java.util.Map;

/** Keeps the outcomes of finished cells, by their place in the plan, so that a killed run can resume. */
interface Journal {
    /** Keeps nothing. */
    Journal NONE = new Journal() {
        @Override
        public Map<Integer, CellOutcome> finished() {
            return Map.of();
        }

        @Override
        public void add(int cell, CellOutcome outcome) {}
    };

    /** Returns the cells that succeeded in earlier runs. */
    Map<Integer, CellOutcome> finished();

    /** Records a cell, from any thread. */
    void add(int cell, CellOutcome outcome);
}
