package occam.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ObjectInputStream;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** A selector, a regression and a classifier that the release of format version 2 saved, with what it gave for one row. They are never regenerated. */
class ReleasedStagesTest {
    private static final String SAVED = "version-2/";

    @Test
    void aSavedPipelineLoadsAndTransformsAsBefore() {
        assertAsBefore(PipelineModel.read()
                .session(Frames.local())
                .load(getClass().getResource(SAVED + "pipeline").toString())
                .stages());
    }

    @Test
    void serializedStagesDoToo() throws Exception {
        try (ObjectInputStream in = new ObjectInputStream(getClass().getResourceAsStream(SAVED + "stages.ser"))) {
            assertAsBefore((Transformer[]) in.readObject());
        }
    }

    private static void assertAsBefore(Transformer[] stages) {
        Dataset<Row> rows = new VectorAssembler()
                .setInputCols(new String[] {"dose", "age", "height"})
                .setOutputCol("features")
                .transform(Frames.local().sql("SELECT sin(3) AS dose, cos(9) AS age, sin(21) AS height"));
        for (Transformer stage : stages) {
            rows = stage.transform(rows);
        }
        Row row = rows.first();
        assertThat(row.<Vector>getAs("kept").toArray())
                .containsExactly(new double[] {Math.sin(3), Math.cos(9)}, within(1e-12));
        assertThat(row.<Double>getAs("mean")).isCloseTo(1.4605183836532356, within(1e-9));
        assertThat(row.<Row>getAs("interval").getDouble(1)).isCloseTo(2.848047158696577, within(1e-9));
        assertThat(row.<Vector>getAs("probability").apply(1)).isCloseTo(0.9773734601246105, within(1e-9));
    }
}
