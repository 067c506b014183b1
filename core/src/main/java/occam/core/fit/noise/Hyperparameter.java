package occam.core.fit.noise;

/**
 * One entry of a family's θ, and its bounds.
 *
 * @param name is the same beside any other forms of the noise
 */
public record Hyperparameter(String name, double least, double value, double most) {
    /** Returns it at another value. */
    public Hyperparameter at(double other) {
        return new Hyperparameter(name, least, other, most);
    }
}
