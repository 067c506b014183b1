package occam.spark;

import java.util.List;
import occam.core.InvalidInputException;
import occam.pipeline.model.Model;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Encoders;

/** Saves a stage as Spark does: its parameters in {@code metadata} and, for a model, Occam's JSON in {@code data}. */
final class Storage {
    private Storage() {}

    private static String data(String path) {
        return new Path(path, "data").toString();
    }

    static final class Writer extends MLWriter {
        private final OccamModel<?> stage;

        Writer(OccamModel<?> stage) {
            this.stage = stage;
        }

        @Override
        public void saveImpl(String path) {
            new DefaultParamsWriter(stage).session(sparkSession()).saveImpl(path);
            sparkSession()
                    .createDataset(List.of(stage.model().toJson()), Encoders.STRING())
                    .coalesce(1)
                    .write()
                    .text(data(path));
        }
    }

    static final class Reader<T extends Params> extends MLReader<T> {
        private final Class<T> type;

        Reader(Class<T> type) {
            this.type = type;
        }

        @Override
        public T load(String path) {
            Params stage =
                    new DefaultParamsReader<Params>().session(sparkSession()).load(path);
            if (!type.isInstance(stage)) {
                throw new InvalidInputException(
                        "%s holds an instance of %s, not of %s. Load it with that class.",
                        path, stage.getClass().getSimpleName(), type.getSimpleName());
            }
            if (stage instanceof OccamModel<?> model) {
                model.setFitted(
                        Model.fromJson(sparkSession()
                                .read()
                                .option("wholetext", true)
                                .textFile(data(path))
                                .first()),
                        null);
            }
            return type.cast(stage);
        }
    }
}
