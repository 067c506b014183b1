package occam.tribuo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.tribuo.Model;
import org.tribuo.Output;
import org.tribuo.Prediction;
import org.tribuo.classification.Label;
import org.tribuo.impl.ArrayExample;
import org.tribuo.regression.Regressor;

/** Models that the release of format version 2 saved, with what it gave for one example. They are never regenerated. */
class ReleasedModelsTest {
    @Test
    void aRegressionPredictsAsBefore() throws IOException {
        Regressor predicted = predicted("regression.tribuo", Regressor.class, new Regressor("response", Double.NaN))
                .getOutput();
        assertThat(predicted.getValues()[0]).isCloseTo(0.03971156228643186, within(1e-9));
        assertThat(predicted.getVariances()[0]).isCloseTo(0.49668957550452714, within(1e-9));
    }

    @Test
    void aClassifierPredictsAsBefore() throws IOException {
        Label predicted = predicted("labels.tribuo", Label.class, new Label(Label.UNKNOWN))
                .getOutput();
        assertThat(predicted.getLabel()).isEqualTo("better");
        assertThat(predicted.getScore()).isCloseTo(0.5023694811919056, within(1e-9));
    }

    private static <T extends Output<T>> Prediction<T> predicted(String file, Class<T> kind, T unknown)
            throws IOException {
        try (InputStream in = ReleasedModelsTest.class.getResourceAsStream("version-2/" + file)) {
            return Model.deserializeFromStream(in)
                    .castModel(kind)
                    .predict(new ArrayExample<>(
                            unknown, new String[] {"dose", "age", "height"}, new double[] {0.2, 0.5, -0.3}));
        }
    }
}
