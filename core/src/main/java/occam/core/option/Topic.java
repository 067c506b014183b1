package occam.core.option;

/** The heading under which help lists an option, in the order of the headings. */
public enum Topic {
    /** The few that most people need. */
    COMMON("Common options"),
    /** Which columns become features, and how. */
    FEATURES("Features"),
    /** Priors, fixed hyperparameters and constraints. */
    MODEL("Priors and constraints"),
    /** How the answer is searched for. */
    SEARCH("Search"),
    /** What is printed and written. */
    OUTPUT("Output"),
    /** How a file is read. */
    READING("Reading the file"),
    /** Accepted, but not listed. */
    HIDDEN("");

    private final String heading;

    Topic(String heading) {
        this.heading = heading;
    }

    /** Returns the heading. */
    public String heading() {
        return heading;
    }
}
