package occam.experiments;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.core.family.Family;
import occam.pipeline.validation.Fold;

/**
 * How rows are divided into training and test rows. Every method gets the same folds.
 *
 * @param kind the scheme
 * @param folds how many test sets there are in a repeat
 * @param repeats how often random folds are drawn afresh
 * @param column the groups, the marks of a test set, or the time order if it is not the rows' own
 * @param initial for rolling splits, the share of the rows that only ever train
 * @param window for rolling splits, which earlier rows train
 */
public record Splits(Kind kind, int folds, int repeats, Optional<String> column, double initial, Window window) {
    /** Five random folds. */
    public static final Splits DEFAULTS = of(Kind.K_FOLD);

    /** No test rows: methods are only fitted to all the rows. */
    public static final Splits NONE = of(Kind.NONE);

    /** The schemes. */
    public enum Kind {
        /** Random folds of equal size. */
        K_FOLD("folds", "repeats"),
        /** Random folds that share out each class evenly. They take the place of {@link #K_FOLD} for a target of classes. */
        STRATIFIED("folds", "repeats"),
        /** Random folds that keep each group's rows together. */
        GROUPED("column", "folds", "repeats"),
        /** Consecutive test periods, each predicted from earlier rows. */
        ROLLING("column", "folds", "initial", "window"),
        /** One fold, which predicts the rows that have 1 in the column from those that have 0. */
        TEST_SET("column"),
        /** No folds. */
        NONE;

        private final String options;

        Kind(String... options) {
            this.options = String.join(",", options);
        }
    }

    /** Which earlier rows a rolling fold trains on. */
    public enum Window {
        /** All of them. */
        GROWING,
        /** The latest, as many as the first fold has. */
        SLIDING
    }

    /** Checks the numbers. */
    public Splits {
        Require.atLeast("folds", folds, kind == Kind.ROLLING ? 1 : 2);
        Require.atLeast("repeats", repeats, 1);
        Require.fraction("initial", initial);
        if (repeats > 1 && kind == Kind.ROLLING) {
            throw new InvalidInputException("Rolling splits are not random, so they cannot be repeated.");
        }
    }

    /** Returns the scheme with five folds, once. */
    public static Splits of(Kind kind) {
        return new Splits(kind, 5, 1, Optional.empty(), 0.5, Window.GROWING);
    }

    /** Returns a copy with this many folds. */
    public Splits withFolds(int count) {
        return new Splits(kind, count, repeats, column, initial, window);
    }

    /** Returns a copy with this many repeats. */
    public Splits withRepeats(int count) {
        return new Splits(kind, folds, count, column, initial, window);
    }

    /** Returns a copy that groups or orders by this column, which is then a feature only if it is named as one. */
    public Splits withColumn(String name) {
        return new Splits(kind, folds, repeats, Optional.of(name), initial, window);
    }

    /** Returns the options that this scheme has. */
    public List<String> optionNames() {
        return Words.list(kind.options);
    }

    /** Returns a copy with one option set as in a spec. */
    public Splits with(String option, String text) {
        return switch (Words.resolve("option", option, optionNames())) {
            case "folds" -> withFolds(Words.count(option, text));
            case "repeats" -> withRepeats(Words.count(option, text));
            case "column" -> text.isEmpty() ? this : withColumn(text);
            case "initial" -> new Splits(kind, folds, repeats, column, Words.number(option, text), window);
            default -> new Splits(kind, folds, repeats, column, initial, Words.choice("window", text, Window.class));
        };
    }

    /** Returns the kind and this scheme's options, as a spec gives them. */
    public Map<String, String> describe() {
        Map<String, String> options = new LinkedHashMap<>();
        options.put("kind", Words.spelling(kind));
        options.put("column", column.orElse(""));
        options.put("folds", Integer.toString(folds));
        options.put("repeats", Integer.toString(repeats));
        options.put("initial", Words.spelling(initial));
        options.put("window", Words.spelling(window));
        options.keySet().removeIf(name -> !name.equals("kind") && !optionNames().contains(name));
        return options;
    }

    /** Returns the splits for this kind of target. */
    Splits under(Family family) {
        if (kind == Kind.STRATIFIED && !family.hasClasses()) {
            throw new InvalidInputException(
                    "Stratified splits need a target of classes, and this one is %s. Use k-fold.", family);
        }
        return kind == Kind.K_FOLD && family.hasClasses()
                ? new Splits(Kind.STRATIFIED, folds, repeats, column, initial, window)
                : this;
    }

    /** Returns the folds, repeat after repeat, given each row's group, its class, or its time in ascending order. */
    List<Fold> deal(double[] keys, long seed) {
        return switch (kind) {
            case NONE -> List.of(Fold.whole(keys.length));
            case TEST_SET -> {
                if (!Arrays.stream(keys).boxed().collect(Collectors.toSet()).equals(Set.of(0.0, 1.0))) {
                    throw new InvalidInputException(
                            "A test set needs a \"column\" of 0 (train) and 1 (test), with complete rows of each.");
                }
                yield List.of(new Fold(1, 1, keys.length, row -> keys[row] == 0, row -> keys[row] == 1));
            }
            case ROLLING -> Fold.rolling(folds, keys, initial, window == Window.SLIDING);
            case STRATIFIED, K_FOLD, GROUPED ->
                IntStream.rangeClosed(1, repeats)
                        .mapToObj(repeat -> kind == Kind.STRATIFIED
                                ? Fold.stratified(folds, keys, repeat, seed)
                                : Fold.random(folds, keys, kind == Kind.GROUPED ? "groups" : "rows", repeat, seed))
                        .flatMap(List::stream)
                        .toList();
        };
    }

    long foldCount() {
        return isSingle() ? 1 : (long) folds * repeats;
    }

    /** Returns whether there is one fit, which then gives the findings too. */
    boolean isSingle() {
        return kind == Kind.NONE || kind == Kind.TEST_SET;
    }

    /** Returns a few words for reports. */
    @Override
    public String toString() {
        String times = repeats > 1 ? ", " + repeats + " times" : "";
        return switch (kind) {
            case K_FOLD -> folds + " folds" + times;
            case STRATIFIED -> folds + " stratified folds" + times;
            case GROUPED -> folds + " folds of " + column.orElse("groups") + times;
            case ROLLING ->
                folds + " rolling folds" + column.map(name -> " by " + name).orElse("");
            case TEST_SET -> "test set";
            case NONE -> "none";
        };
    }
}
