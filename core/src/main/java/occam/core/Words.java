package occam.core;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the words that users type: names, numbers and lists. */
public final class Words {
    private static final int MOST_LISTED = 8;
    private static final String GUARD = "\\&";

    private Words() {}

    /**
     * Returns the known name that {@code typed} means: the same name, or the only one that differs in case alone.
     *
     * @param what the kind of name, for the error, such as "column"
     * @throws InvalidInputException naming the nearest known name, if there is no match
     */
    public static String resolve(String what, String typed, Collection<String> known) {
        if (known.contains(typed)) {
            return typed;
        }
        List<String> alike = known.stream()
                .filter(name -> name.equalsIgnoreCase(typed.strip()))
                .toList();
        if (alike.size() == 1) {
            return alike.get(0);
        }
        if (alike.size() > 1) {
            throw new InvalidInputException(
                    "The %s \"%s\" could be %s. Type it in the same letter case.", what, typed, quoted(alike));
        }
        String hint = known.stream()
                .min(Comparator.comparingInt(name -> distance(lower(name), lower(typed))))
                .map(nearest -> " Did you mean \"" + nearest + "\"? The choices are " + quoted(known) + ".")
                .orElse("");
        throw new InvalidInputException("There is no %s \"%s\".%s", what, typed, hint);
    }

    /** Returns the constant that {@code typed} spells, as {@link #spelling} writes it. */
    public static <E extends Enum<E>> E choice(String what, String typed, Class<E> type) {
        E[] constants = type.getEnumConstants();
        List<String> names = Arrays.stream(constants).map(Words::spelling).toList();
        return constants[names.indexOf(resolve(what, typed, names))];
    }

    /** Returns a constant as users type it: {@code BETA_BINOMIAL} is {@code beta-binomial}. */
    public static String spelling(Enum<?> constant) {
        return lower(constant.name()).replace('_', '-');
    }

    /** Returns the shortest plain decimal that reads back as the finite {@code value}. */
    public static String spelling(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** Reads a decimal number for the option {@code name}. */
    public static double number(String name, String typed) {
        try {
            return new BigDecimal(typed.strip()).doubleValue();
        } catch (NumberFormatException e) {
            throw new InvalidInputException("%s needs a number such as 0.5, not \"%s\".", name, typed);
        }
    }

    /** Reads a whole number for the option {@code name}. */
    public static long wholeNumber(String name, String typed) {
        try {
            return new BigDecimal(typed.strip()).longValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            throw new InvalidInputException("%s needs a whole number, not \"%s\".", name, typed);
        }
    }

    /** Reads a whole number for the option {@code name}; one too large for an int becomes the largest int. */
    public static int count(String name, String typed) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, wholeNumber(name, typed)));
    }

    /** Splits at commas, dropping padding and empty entries. {@code \,} and {@code \;} stand for their marks. */
    public static List<String> list(String typed) {
        return split(typed, ',').stream().map(Words::unescaped).toList();
    }

    /** Writes words so that {@link #list} reads them back. */
    public static String joined(Collection<String> words) {
        return words.stream().map(Words::escaped).collect(Collectors.joining(","));
    }

    /** Splits at each mark that has no backslash before it, dropping padding and empty entries. */
    public static List<String> split(String typed, char mark) {
        return Arrays.stream(typed.split("(?<!\\\\)" + mark, -1))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** Splits a list of {@code NUMBER} or {@code NAME=NUMBER}, with this sign, only at the commas that end a number. */
    public static List<String> numbered(String typed, char sign) {
        List<String> entries = new ArrayList<>();
        String entry = "";
        for (String part : typed.split(",", -1)) {
            entry = entry.isBlank() ? part : entry + "," + part;
            if (entry.substring(entry.lastIndexOf(sign) + 1).matches("\\s*[-+]?[\\d.]+([eE][-+]?\\d+)?\\s*")) {
                entries.add(entry.strip());
                entry = "";
            }
        }
        if (!entry.isBlank()) {
            entries.add(entry.strip());
        }
        return entries;
    }

    /** Escapes the commas of each column's name in a typed list, unless all its parts are columns themselves, and its slashes where it names clusters. */
    public static String escapeNames(String typed, Collection<String> columns) {
        String text = typed;
        for (String column : columns) {
            if (column.indexOf('/') >= 0) {
                text = text.replaceAll(
                        "(?i)(?<=clusters:|/)" + Pattern.quote(column),
                        Matcher.quoteReplacement(column.replace("/", "\\/")));
            }
            List<String> parts = column.indexOf(',') < 0 ? List.of() : split(column, ',');
            if (parts.size() > 1 && lower(text).contains(lower(parts.get(0))) && !columns.containsAll(parts)) {
                String name = parts.stream().map(Pattern::quote).collect(Collectors.joining(", *"));
                text = text.replaceAll(
                        "(?iu)(?<=^|[,:=])" + name + "(?=$|[,:^])", Matcher.quoteReplacement(escaped(column)));
            }
        }
        return text;
    }

    /** A word whose ends would be stripped, or would escape the next comma, is put between guards. */
    private static String escaped(String word) {
        String text = word.replace(",", "\\,").replace(";", "\\;");
        return word.equals(word.strip()) && !word.endsWith("\\") && !word.endsWith(GUARD) ? text : GUARD + text + GUARD;
    }

    private static String unescaped(String text) {
        boolean guarded =
                text.startsWith(GUARD) && text.substring(GUARD.length()).endsWith(GUARD);
        return (guarded ? text.substring(GUARD.length(), text.length() - GUARD.length()) : text)
                .replace("\\,", ",")
                .replace("\\;", ";");
    }

    /** Lists names for a message, in quotes; a long list is cut short. */
    public static String quoted(Collection<String> names) {
        return listed(names.stream().map(name -> '"' + name + '"').toList(), ", ");
    }

    /** Joins items for a message; a long list is cut short. */
    public static String listed(Collection<String> items, String separator) {
        String shown = items.stream().limit(MOST_LISTED).collect(Collectors.joining(separator));
        return items.size() <= MOST_LISTED ? shown : shown + " and " + (items.size() - MOST_LISTED) + " more";
    }

    private static String lower(String word) {
        return word.toLowerCase(Locale.ROOT);
    }

    /** Levenshtein's edit distance. */
    private static int distance(String from, String to) {
        int[] costs = new int[to.length() + 1];
        Arrays.setAll(costs, j -> j);
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[to.length()];
    }
}
