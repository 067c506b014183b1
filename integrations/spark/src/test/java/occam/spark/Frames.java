package occam.spark;

import java.util.ArrayList;
import java.util.List;
import occam.integrations.Numbers;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Starts Spark on the loopback address, and makes DataFrames of features, label and weight. */
final class Frames {
    private Frames() {}

    static SparkSession.Builder session(String master) {
        return SparkSession.builder()
                .master(master)
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.codegen.wholeStage", false);
    }

    /** Returns the session that the tests share: two threads, and two attempts at each task. */
    static SparkSession local() {
        return session("local[2,2]").getOrCreate();
    }

    static JavaSparkContext context(SparkSession spark) {
        return JavaSparkContext.fromSparkContext(spark.sparkContext());
    }

    /** Each vector is dense or sparse, whichever is smaller. */
    static List<Row> rows(Numbers data) {
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < data.y().length; i++) {
            rows.add(RowFactory.create(Vectors.dense(data.x()[i]).compressed(), data.y()[i], data.weights()[i]));
        }
        return rows;
    }

    /** Without names, the vector column has no metadata at all. */
    static StructType schema(List<String> names) {
        Attribute[] slots =
                names.stream().map(NumericAttribute.defaultAttr()::withName).toArray(Attribute[]::new);
        AttributeGroup group = names.isEmpty() ? new AttributeGroup("features") : new AttributeGroup("features", slots);
        return new StructType()
                .add(new StructField("features", SQLDataTypes.VectorType(), true, group.toMetadata()))
                .add("label", "double")
                .add("weight", "double");
    }

    static Dataset<Row> of(SparkSession spark, List<Row> rows, List<String> names, int partitions) {
        return spark.createDataFrame(context(spark).parallelize(rows, partitions), schema(names));
    }

    static Dataset<Row> of(List<Row> rows, List<String> names) {
        return of(local(), rows, names, 2);
    }

    static Dataset<Row> of(Numbers data) {
        return of(rows(data), data.names());
    }
}
