package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import occam.datasets.Datasets;
import occam.tribuo.OccamFeatureSelector;
import occam.tribuo.OccamModel;
import occam.tribuo.OccamTrainer;
import org.tribuo.Dataset;
import org.tribuo.MutableDataset;
import org.tribuo.SelectedFeatureSet;
import org.tribuo.data.csv.CSVLoader;
import org.tribuo.dataset.SelectedFeatureDataset;
import org.tribuo.regression.RegressionFactory;
import org.tribuo.regression.Regressor;

/** Loads a CSV file with Tribuo, selects features and trains on them. */
public final class SelectDiabetes {
    private SelectDiabetes() {}

    public static void main(String[] args) throws IOException {
        Path csv = Files.write(Path.of("target/diabetes.csv"), Datasets.named("diabetes").csv());
        Dataset<Regressor> data =
                new MutableDataset<>(new CSVLoader<>(new RegressionFactory()).loadDataSource(csv, "target"));

        SelectedFeatureSet selected = new OccamFeatureSelector().select(data);
        System.out.println("Selected: " + String.join(", ", selected.featureNames()));

        OccamModel model = new OccamTrainer().train(new SelectedFeatureDataset<>(data, selected));
        Regressor first = model.predict(data.getExample(0)).getOutput();
        System.out.printf("First patient: %.0f, sd %.0f%n", first.getValues()[0], Math.sqrt(first.getVariances()[0]));
    }
}
