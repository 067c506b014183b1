package occam.spark;

import static org.assertj.core.api.Assertions.assertThat;

import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;
import scala.reflect.ClassTag;

class KryoTest {
    @Test
    void aPlainModelNeedsNoSerializerOfItsOwn() {
        SerializerInstance kryo = new KryoSerializer(new SparkConf()).newInstance();
        Problem problem = Problem.of(new double[][] {{1}, {2}, {3}, {4}, {5}}, new double[] {2, 4, 5, 9, 10});
        Model model = Occam.select(problem, SelectOptions.DEFAULTS).model().strict();

        Model back = (Model) kryo.deserialize(kryo.serialize(model, ClassTag.Any()), ClassTag.Any());

        assertThat(back.toJson()).isEqualTo(model.toJson());
        assertThat(back.isStrict()).isTrue();
    }
}
