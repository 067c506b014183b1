package occam.experiments.method;

import occam.core.Words;
import occam.pipeline.model.Model;

/** Which of an analysis's models predict. */
enum Use {
    AVERAGE,
    BEST;

    static Use parse(String text) {
        return Words.choice("use", text, Use.class);
    }

    Model of(Model model) {
        return this == BEST ? model.best() : model;
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
