package occam.pipeline;

import occam.core.option.Option;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.pipeline.model.Model;

/** Which of an analysis's models predict. */
public enum ModelUse {
    /** The stored models, each weighted by its probability. */
    AVERAGE,
    /** The most probable alone. */
    BEST;

    /** The option by which {@code predict} and an experiment's methods choose. */
    public static final Option<ModelUse> OPTION = new Option<>(
                    Topic.COMMON, "use WHICH", Syntax.choice(ModelUse.class), AVERAGE)
            .meaning("The average of the stored models, or the best");

    /** Returns the part of a model that predicts. */
    public Model of(Model model) {
        return this == BEST ? model.best() : model;
    }
}
