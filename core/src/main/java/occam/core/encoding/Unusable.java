package occam.core.encoding;

/** Why a column is set aside. */
enum Unusable {
    EMPTY("empty", ""),
    DATES("dates", " Name a date in --numeric to use it as a count of days."),
    IDENTIFIER("an identifier", " To use one all the same, name it in --numeric or --categorical."),
    FREE_TEXT("free text", ""),
    ONE_LEVEL("constant", ""),
    ONLY_RARE_LEVELS("only rare levels", " Lower --min-level-rows to keep them."),
    TOO_MANY_LEVELS("too many levels", " A feature may have " + Encoding.MAX_LEVELS + ".");

    private final String reason;
    private final String advice;

    Unusable(String reason, String advice) {
        this.reason = reason;
        this.advice = advice;
    }

    String reason() {
        return reason;
    }

    String advice() {
        return advice;
    }
}
