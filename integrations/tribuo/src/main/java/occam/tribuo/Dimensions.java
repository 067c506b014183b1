package occam.tribuo;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.family.Family;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.tribuo.regression.Regressor;

/** The searches of a regression. Only classes like this one name an output's type, so that users need only its jar. */
final class Dimensions {
    private Dimensions() {}

    /** Selects for each dimension of the output on its own, in Tribuo's order. */
    static Map<String, Selection> select(Examples<Regressor> examples, SelectOptions options) {
        Map<String, Selection> selections = new LinkedHashMap<>();
        for (String dimension : examples.outputs().findFirst().orElseThrow().getNames()) {
            int at = selections.size();
            double[] target = examples.outputs()
                    .mapToDouble(output -> output.getValues()[at])
                    .toArray();
            selections.put(
                    dimension,
                    Configured.logged(
                            dimension + ": ",
                            examples.select(
                                    dimension,
                                    target,
                                    List.of(),
                                    options.withFamily(options.family().orElse(Family.GAUSSIAN)))));
        }
        return selections;
    }
}
