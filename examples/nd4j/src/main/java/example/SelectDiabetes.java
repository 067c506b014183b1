package example;

import java.util.List;
import occam.core.table.MemoryTable;
import occam.datasets.Datasets;
import occam.nd4j.Nd4jData;
import occam.nd4j.Nd4jModel;
import occam.pipeline.Selection;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Selects features on ND4J arrays and predicts with the averaged model. */
public final class SelectDiabetes {
    private SelectDiabetes() {}

    public static void main(String[] args) {
        MemoryTable table = MemoryTable.copyOf(Datasets.load("diabetes"));
        List<String> names = table.names().stream().filter(name -> !name.equals("target")).toList();
        INDArray x = Nd4j.createFromArray(names.stream().map(table::numbers).toArray(double[][]::new)).transpose();
        INDArray y = Nd4j.createFromArray(table.numbers("target"));

        Selection selection = Nd4jData.of(x, y).withNames(names).select();
        System.out.println("Selected: " + String.join(", ", selection.selected()));

        INDArray first = Nd4jModel.of(selection.model()).forecast(x.getRow(0, true), 0.95);
        System.out.printf("First patient: %.0f, sd %.0f%n", first.getDouble(0), first.getDouble(1));
    }
}
