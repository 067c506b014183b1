package occam.datasets.grid;

/** Reads the cells of one column as numbers or as dates. */
interface ValueReader {
    /** Returns the value of a clean word, or NaN. */
    double read(String word);

    /** Returns whether a word is another kind of cell, as against a value that is ambiguous or written otherwise. */
    boolean isStray(String word);

    /** Says why {@link #read} gave NaN and what to do, as the rest of a sentence that starts with the word. */
    String problem(String word);
}
