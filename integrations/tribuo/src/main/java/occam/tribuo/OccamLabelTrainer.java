package occam.tribuo;

import java.util.List;
import java.util.Map;
import occam.core.InvalidInputException;
import occam.core.family.Family;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.tribuo.Dataset;
import org.tribuo.classification.Label;
import org.tribuo.provenance.ModelProvenance;

/** Trains a logistic or multinomial regression that weighs subsets of the features. The same dataset always gives the same model. */
public final class OccamLabelTrainer extends ConfiguredTrainer<Label, OccamLabelModel> {
    private static final int MOST_LABELS = 20;

    /** Uses the default options. */
    public OccamLabelTrainer() {
        this(SelectOptions.DEFAULTS);
    }

    /** Uses these options. */
    public OccamLabelTrainer(SelectOptions options) {
        super(OccamLabelModel.class, options);
    }

    @Override
    OccamLabelModel fit(Dataset<Label> dataset, ModelProvenance provenance) {
        Examples<Label> examples = new Examples<>(dataset);
        TrainedModels trained = new TrainedModels(
                examples.features(), Map.of("", search(examples, options()).model()), false);
        return new OccamLabelModel("occam", provenance, dataset.getOutputIDInfo(), trained);
    }

    /** The classes are the labels of the examples that count, exactly as they are spelled and in sorted order. */
    static Selection search(Examples<Label> examples, SelectOptions options) {
        List<String> labels = examples.countedOutputs()
                .map(Label::getLabel)
                .distinct()
                .sorted()
                .toList();
        if (labels.size() < 2 || labels.size() > MOST_LABELS) {
            throw new InvalidInputException(
                    "The examples must have from 2 to %d labels, not %,d. Check the output and the weights, or merge some labels.",
                    MOST_LABELS, labels.size());
        }
        Family family = options.family().orElse(labels.size() == 2 ? Family.BINOMIAL : Family.MULTINOMIAL);
        if (family != Family.MULTINOMIAL && (family != Family.BINOMIAL || labels.size() > 2)) {
            throw new InvalidInputException(
                    "The family %s does not suit %d labels. Leave the option out.", family, labels.size());
        }
        double[] target = examples.outputs()
                .mapToDouble(label -> Math.max(0, labels.indexOf(label.getLabel()))) // any class will do at weight 0
                .toArray();
        return logged("", examples.select("label", target, labels, options.withFamily(family)));
    }
}
