package occam.core.option;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import org.jspecify.annotations.Nullable;

/**
 * How an option's values are read, written and checked. Only the declaration that makes one may change it.
 *
 * @param <T> the type of the values
 */
public final class Syntax<T> {
    final BiFunction<String, String, T> parser;
    Function<T, String> printer = String::valueOf;

    @Nullable
    Function<T, String> briefPrinter;

    @Nullable
    BiConsumer<String, T> check;

    @Nullable
    BiFunction<T, UnaryOperator<String>, T> renamer;

    String separator = "";
    boolean adds;
    boolean takesAuto;

    private Syntax(BiFunction<String, String, T> parser) {
        this.parser = parser;
    }

    /** Returns values that the parser reads and their {@code toString} writes. */
    public static <T> Syntax<T> of(Function<String, T> parser) {
        return new Syntax<>((flag, text) -> parser.apply(text));
    }

    /** As {@link #of}, for a parser that takes the option's flag, for its errors, before the text. */
    public static <T> Syntax<T> parsedBy(BiFunction<String, String, T> parser) {
        return new Syntax<>(parser);
    }

    /** Returns text as it was typed. */
    public static Syntax<String> text() {
        return parsedBy((flag, text) -> text);
    }

    /** Returns {@code true} or {@code false}. */
    public static Syntax<Boolean> flag() {
        return parsedBy((flag, text) ->
                Words.resolve(flag + " value", text, List.of("true", "false")).equals("true"));
    }

    /** Returns an enum's constants, as {@link Words#spelling(Enum)} writes them. */
    public static <E extends Enum<E>> Syntax<E> choice(Class<E> type) {
        return parsedBy((flag, text) -> Words.choice(flag + " value", text, type))
                .printedBy(Words::spelling);
    }

    /** Returns numbers that pass a check, such as {@code Require::positive}. */
    public static Syntax<Double> number(BiConsumer<String, Double> check) {
        return parsedBy(Words::number).printedBy(Words::spelling).checkedBy(check);
    }

    /** Returns whole numbers from {@code least} up. */
    public static Syntax<Integer> count(int least) {
        return count(least, Integer.MAX_VALUE);
    }

    /** Returns whole numbers from {@code least} to {@code most}. */
    public static Syntax<Integer> count(int least, int most) {
        return parsedBy(Words::count).checkedBy((flag, count) -> {
            if (Require.atLeast(flag, count, least) > most) {
                throw new InvalidInputException("%s can be at most %,d, not %d.", flag, most, count);
            }
        });
    }

    /** Returns words with commas between them. */
    public static Syntax<List<String>> words() {
        return of(Words::list).printedBy(Words::joined).repeated();
    }

    /** Returns the names of columns or features with commas between them. */
    public static Syntax<List<String>> names() {
        return words().listingNames(names -> true);
    }

    /** Returns lists of these values, with semicolons between them. Text adds to the list that is there. */
    public Syntax<List<T>> several() {
        Syntax<List<T>> list = parsedBy((flag, text) -> Words.split(text, ';').stream()
                .map(part -> parser.apply(flag, part))
                .toList());
        list.printer = values -> values.stream().map(printer).collect(Collectors.joining(";"));
        list.briefPrinter = values -> values.stream().map(this::brief).collect(Collectors.joining(";"));
        list.renamer = (values, escape) ->
                values.stream().map(value -> renamed(value, escape)).toList();
        list.separator = ";";
        return list.adding();
    }

    /** Sets how a value is written, so that the parser reads it back. */
    public Syntax<T> printedBy(Function<T, String> printer) {
        this.printer = printer;
        return this;
    }

    /** Sets a shorter spelling for provenance, where the whole one may hold a matrix. */
    public Syntax<T> abridgedBy(Function<T, String> printer) {
        this.briefPrinter = printer;
        return this;
    }

    /** Sets what every value must pass, whether it was typed or set from Java. The check is given the flag. */
    public Syntax<T> checkedBy(BiConsumer<String, T> check) {
        this.check = check;
        return this;
    }

    /** Lets the flag repeat, which is the same as joining its values with commas. */
    public Syntax<T> repeated() {
        return joinedBy(",");
    }

    /** Lets the flag repeat, which is the same as joining its values with this mark. */
    public Syntax<T> joinedBy(String mark) {
        this.separator = mark;
        return this;
    }

    /** Makes the text of a repeated option add to the value that is there. */
    public Syntax<T> adding() {
        this.adds = true;
        return this;
    }

    /** Lets {@code auto} leave the option unset. */
    public Syntax<T> orAuto() {
        this.takesAuto = true;
        return this;
    }

    /** Says which values list names, in which {@link Options#naming} then mends those that were split at a comma. */
    public Syntax<T> listingNames(Predicate<T> lists) {
        this.renamer =
                (value, escape) -> lists.test(value) ? parser.apply("", escape.apply(printer.apply(value))) : value;
        return this;
    }

    String brief(T value) {
        return (briefPrinter == null ? printer : briefPrinter).apply(value);
    }

    T renamed(T value, UnaryOperator<String> escape) {
        return renamer == null ? value : renamer.apply(value, escape);
    }
}
