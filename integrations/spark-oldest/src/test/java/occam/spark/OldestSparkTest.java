package occam.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import java.nio.file.Path;
import occam.integrations.Manual;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

class OldestSparkTest {
    /** The manual fits both stages, tunes them in a pipeline, and saves and loads that. */
    @Test
    @EnabledOnJre(value = JRE.JAVA_17, disabledReason = "Spark 3.5 itself supports no later Java")
    void theManualRunsOnSpark35WithItsOwnJackson(@TempDir Path build) throws Exception {
        SparkSession spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.codegen.wholeStage", false)
                .getOrCreate();
        try {
            assertThat(spark.version()).isEqualTo("3.5.0");
            assertThat(new JsonFactory().version().getMinorVersion()).isEqualTo(15);
            Manual.run("spark.md", build);
        } finally {
            spark.stop();
        }
    }
}
