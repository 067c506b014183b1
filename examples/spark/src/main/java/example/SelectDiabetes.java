package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import occam.datasets.Datasets;
import occam.spark.OccamRegressor;
import occam.spark.OccamSelector;
import occam.spark.OccamSelectorModel;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Reads Parquet, and selects features and predicts in a Spark pipeline. */
public final class SelectDiabetes {
    private SelectDiabetes() {}

    public static void main(String[] args) throws IOException {
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .getOrCreate();
        Dataset<Row> data = spark.read().parquet(writeParquet(spark));

        PipelineModel model = new Pipeline()
                .setStages(new PipelineStage[] {
                    new VectorAssembler().setInputCols(data.drop("target").columns()).setOutputCol("features"),
                    new OccamSelector().setLabelCol("target").setOutputCol("selected"),
                    new OccamRegressor().setLabelCol("target").setFeaturesCol("selected").setVarianceCol("variance")
                })
                .fit(data);
        System.out.println("Selected: " + String.join(", ", ((OccamSelectorModel) model.stages()[1]).selected()));

        Row first = model.transform(data).select("prediction", "variance").first();
        System.out.printf("First patient: %.0f, sd %.0f%n", first.getDouble(0), Math.sqrt(first.getDouble(1)));
        spark.stop();
    }

    /** Stands in for the Parquet files that you already have. */
    private static String writeParquet(SparkSession spark) throws IOException {
        Path csv = Files.write(Path.of("target/diabetes.csv"), Datasets.named("diabetes").csv());
        Dataset<Row> rows = spark.read().option("header", true).option("inferSchema", true).csv(csv.toString());
        rows.write().mode("overwrite").parquet("target/diabetes.parquet");
        return "target/diabetes.parquet";
    }
}
