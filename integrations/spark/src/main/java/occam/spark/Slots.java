package occam.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Words;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.BinaryAttribute;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.sql.types.StructField;

/** What a vector column's metadata says about its slots. */
final class Slots {
    private final AttributeGroup group;
    private final int width;
    private final List<String> names = new ArrayList<>();

    /** A slot without a name is called as VectorAssembler would call it, and a repeated name gains its index. */
    Slots(StructField field, int width) {
        this.group = AttributeGroup.fromStructField(field);
        this.width = width;
        if (group.size() >= 0 && group.size() != width) {
            throw wrongWidth(field.name(), group.size(), width);
        }
        Set<String> taken = new HashSet<>();
        for (int j = 0; j < width; j++) {
            String name = attribute(j).name().isDefined() ? attribute(j).name().get() : field.name() + "_" + j;
            while (!taken.add(name)) {
                name = name.concat("_" + j);
            }
            names.add(name);
        }
    }

    static InvalidInputException wrongWidth(String column, int found, int expected) {
        return new InvalidInputException(
                "Column \"%s\" has a vector of %,d features where %,d were expected. Assemble the same features for every row.",
                column, found, expected);
    }

    List<String> names() {
        return List.copyOf(names);
    }

    /** Returns the slots that VectorAssembler made of a one-hot column. Of "site" and "site_type", the longer wins. */
    List<String> oneHot(String column, List<String> all) {
        List<String> longer =
                all.stream().filter(other -> other.startsWith(column + "_")).toList();
        List<String> levels = IntStream.range(0, width)
                .filter(j ->
                        attribute(j) instanceof BinaryAttribute && names.get(j).startsWith(column + "_"))
                .mapToObj(names::get)
                .filter(name -> longer.stream().noneMatch(other -> name.startsWith(other + "_")))
                .toList();
        if (levels.isEmpty()) {
            throw new InvalidInputException(
                    "None of the features %s comes from a one-hot column \"%s\". Name an output of OneHotEncoder in oneHotCols.",
                    Words.quoted(names), column);
        }
        return levels;
    }

    /** Returns a warning for each slot that holds the codes of more than two categories. */
    List<String> warnings() {
        return IntStream.range(0, width)
                .filter(j -> attribute(j) instanceof NominalAttribute nominal
                        && (nominal.getNumValues().isEmpty()
                                || (Integer) nominal.getNumValues().get() > 2))
                .mapToObj(j -> "Feature \"" + names.get(j)
                        + "\" holds category codes, which are used as numbers. Pass it through OneHotEncoder first.")
                .toList();
    }

    boolean isBinary(int slot) {
        return attribute(slot) instanceof BinaryAttribute;
    }

    /** Returns the code that StringIndexer gives to labels that it did not see, or −1 if the slot has none. */
    int unknownCode(int slot) {
        return attribute(slot) instanceof NominalAttribute nominal
                        && nominal.values().isDefined()
                ? List.of(nominal.values().get()).indexOf("__unknown")
                : -1;
    }

    /** Fails if a slot names another feature than in training. One that had or has no name cannot be told apart. */
    void requireNames(List<String> trained, Narrowing read) {
        Set<String> known = Set.copyOf(trained);
        for (int feature = 0; feature < trained.size(); feature++) {
            int j = read.slotOf(feature);
            String was = trained.get(feature);
            boolean wasNamed = !was.equals(group.name() + "_" + j) && !was.equals("features_" + j);
            if (attribute(j).name().isDefined()
                    && !names.get(j).equals(was)
                    && (wasNamed || known.contains(names.get(j)))) {
                throw new InvalidInputException(
                        "Slot %d of column \"%s\" holds \"%s\", but held \"%s\" in training. Assemble the same features, under the same names and in the same order.",
                        j, group.name(), names.get(j), was);
            }
        }
    }

    /** Returns the column of some of the slots, under the names that they had in training, as later stages expect. */
    StructField slice(String column, int[] kept, List<String> trained) {
        Attribute[] attributes = new Attribute[kept.length];
        Arrays.setAll(attributes, k -> attribute(kept[k]).withName(trained.get(k)));
        StructField field = new AttributeGroup(column, attributes).toStructField();
        return new StructField(column, field.dataType(), true, field.metadata());
    }

    private Attribute attribute(int slot) {
        Attribute given = group.attributes().isDefined() ? group.getAttr(slot) : NumericAttribute.defaultAttr();
        return given.index().isDefined() ? given : NumericAttribute.defaultAttr();
    }
}
