package occam.core.glm;

/** A log likelihood to second order. Along the a-th of its columns, output c has the index a × outputs + c. */
public interface Derivatives {
    /** Returns the log likelihood, without the terms that are free of the weights. */
    double value();

    /** Returns what integrating over the rows' shared effects adds to the value. The derivatives leave it out, as Laplace's do log |H|. */
    default double logOccam() {
        return 0;
    }

    /** Returns a first derivative. */
    double gradient(int index);

    /** Returns minus a second derivative. */
    double curvature(int first, int second);

    /** Returns whether these only stand in for derivatives that a later pass will bring. */
    default boolean isGuess() {
        return false;
    }

    /** Returns the point that these were asked at, with any parameters of its likelihood that were eliminated at their peak. */
    default Point settled(Point asked) {
        return asked;
    }
}
