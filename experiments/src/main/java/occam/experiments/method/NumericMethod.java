package occam.experiments.method;

import occam.core.data.Dataset;
import occam.core.predict.Predictor;
import occam.pipeline.Job;
import occam.pipeline.Problem;

/** A method on numbers. Occam learns the encoding and any imputation from the training rows, and applies it to both. */
public interface NumericMethod extends Method {
    /** Learns from complete numeric rows. The features that count as selected are those the predictor uses. */
    Predictor train(Dataset training, long seed);

    @Override
    default Fitted fit(Problem training, long seed) {
        Job job = Job.start(training, roles(), featureRoles(), true);
        Dataset data = job.load(training.execution());
        return FittedModel.ofPredictor(job.model("experiment", describe(), train(data, seed)), data);
    }
}
