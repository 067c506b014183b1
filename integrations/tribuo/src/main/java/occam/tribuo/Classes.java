package occam.tribuo;

import java.util.List;
import occam.core.InvalidInputException;
import occam.core.family.Family;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.tribuo.classification.Label;

/** The search of a classification. */
final class Classes {
    private static final int MOST = 20;

    private Classes() {}

    /** The classes are the labels of the examples that count, exactly as they are spelled and in sorted order. */
    static Selection select(Examples<Label> examples, SelectOptions options) {
        List<String> labels = examples.countedOutputs()
                .map(Label::getLabel)
                .distinct()
                .sorted()
                .toList();
        if (labels.size() < 2 || labels.size() > MOST) {
            throw new InvalidInputException(
                    "The examples must have from 2 to %d labels, not %,d. Check the output and the weights, or merge some labels.",
                    MOST, labels.size());
        }
        Family family = options.family().orElse(labels.size() == 2 ? Family.BINOMIAL : Family.MULTINOMIAL);
        if (family != Family.MULTINOMIAL && (family != Family.BINOMIAL || labels.size() > 2)) {
            throw new InvalidInputException(
                    "The family %s does not suit %d labels. Leave the option out.", family, labels.size());
        }
        double[] target = examples.outputs()
                .mapToDouble(label -> Math.max(0, labels.indexOf(label.getLabel()))) // any class will do at weight 0
                .toArray();
        return Configured.logged("", examples.select("label", target, labels, options.withFamily(family)));
    }
}
