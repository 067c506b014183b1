package occam.core.encoding;

/** Why a column is set aside. */
enum Unusable {
    EMPTY("empty", ""),
    NEARLY_EMPTY("nearly empty", " Lower --min-level-rows to keep it."),
    DATES("dates", " Name a date in --numeric to use it as a count of days."),
    IDENTIFIER("an identifier", " To use one all the same, name it in --numeric or --categorical."),
    FREE_TEXT("free text", ""),
    ONE_LEVEL("constant", ""),
    NEARLY_CONSTANT("constant but for a few rows", " Lower --min-level-rows to keep it."),
    ONLY_RARE_LEVELS("only rare levels", " Lower --min-level-rows to keep them."),
    TOO_MANY_LEVELS("too many levels", " A feature may have " + Encoding.MAX_LEVELS + ".");

    final String reason;
    final String advice;

    Unusable(String reason, String advice) {
        this.reason = reason;
        this.advice = advice;
    }
}
