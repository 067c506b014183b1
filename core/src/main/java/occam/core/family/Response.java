package occam.core.family;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Layout;
import occam.core.data.Term;

/**
 * A target that is not Gaussian, and how rows give it.
 *
 * @param family its family
 * @param labels the classes, whose positions are the target's values. A binomial's positive label is the last
 * @param offset the role that is added to the log odds or the log rate, if there is one
 * @param trials the role that successes are out of, if the family has them
 */
public record Response(
        Family family,
        List<String> labels,
        @Saved.Role List<Integer> offset,
        @Saved.Role @Saved.IfAny List<Integer> trials)
        implements Serializable {
    /** Checks that the labels suit the family. */
    public Response {
        labels = List.copyOf(labels);
        offset = List.copyOf(offset);
        trials = List.copyOf(trials);
        boolean suits = family.hasManyClasses()
                ? labels.size() >= 2 && (family != Family.MULTINOMIAL || offset.isEmpty())
                : family != Family.GAUSSIAN && labels.size() == (family.hasClasses() ? 2 : 0);
        if (!suits || offset.size() > 1 || trials.size() != (family.hasTrials() ? 1 : 0)) {
            throw new InvalidInputException(
                    "The %s family cannot have %d labels, %d offsets and %d columns of trials.",
                    family, labels.size(), offset.size(), trials.size());
        }
    }

    /** Takes a family without trials. */
    public Response(Family family, List<String> labels, List<Integer> offset) {
        this(family, labels, offset, List.of());
    }

    /** Returns how many coefficients a column has: one, or one for each class after the first. */
    public int outputs() {
        return family == Family.MULTINOMIAL ? labels.size() - 1 : 1;
    }

    /** Returns the name of one of a column's coefficients, which is the column's own unless there are several. */
    public String coefficient(String column, int output) {
        return outputs() == 1 ? column : column + "[" + labels.get(output + 1) + "]";
    }

    /** Returns the layout that has a column for each coefficient, numbered column × outputs + output. */
    public Layout coefficients(Layout layout) {
        if (outputs() == 1) {
            return layout;
        }
        List<Term> terms = new ArrayList<>();
        for (Term term : layout.terms()) {
            List<String> names = new ArrayList<>();
            for (String column : term.columns()) {
                for (int output = 0; output < outputs(); output++) {
                    names.add(coefficient(column, output));
                }
            }
            terms.add(new Term(term.name(), names, term.parents()));
        }
        return new Layout(layout.target(), terms, layout.roles());
    }
}
