package occam.selection;

import java.util.Map;
import occam.core.Decision;
import occam.core.Words;

/**
 * A number's features were ranked on another scale than its own. That keeps the target's units and, on average, its slope, so a
 * coefficient is still a feature's average effect.
 *
 * @param named whether it was asked for, and not chosen by the evidence
 */
public record ScaleChoice(TargetScale scale, boolean named) implements Decision {
    /** Returns the words that say which scale a figure is on, such as "on the log scale". */
    public String phrase() {
        return scale == TargetScale.LOG ? "on the log scale" : "with far errors pulled in";
    }

    @Override
    public Stage stage() {
        return Stage.SHAPES;
    }

    @Override
    public String choice() {
        return Words.spelling(scale);
    }

    @Override
    public String reason() {
        String why = scale == TargetScale.LOG
                ? "since that fits better, as it does when effects multiply"
                : "since the noise has heavy tails";
        return "Features are ranked " + phrase() + ", " + (named ? "as asked" : why)
                + ". Coefficients and forecasts keep the target's units.";
    }

    @Override
    public boolean warns() {
        return false;
    }

    @Override
    public Map<String, String> provenance() {
        return named ? Map.of() : Map.of("scale-chosen", choice());
    }
}
