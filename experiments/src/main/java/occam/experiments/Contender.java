package occam.experiments;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import occam.core.encoding.EncodingOptions;
import occam.experiments.method.Method;

/**
 * A method as it enters an experiment.
 *
 * @param name what results call it
 * @param method the method, with its options set
 * @param encoding encoding options, as on the command line, that replace the data's for this method
 * @param data the names of the data sets that it runs on; if empty, all of them
 * @param step its place in a grid over a numeric option, along which figures draw its scores
 */
public record Contender(
        String name, Method method, Map<String, String> encoding, List<String> data, Optional<Data.Step> step) {
    /** Copies the options and the names. */
    public Contender {
        encoding = Collections.unmodifiableMap(new LinkedHashMap<>(encoding));
        data = List.copyOf(data);
    }

    /** Returns a method that runs on every data set. */
    public static Contender of(String name, Method method) {
        return new Contender(name, method, Map.of(), List.of(), Optional.empty());
    }

    /** Returns a copy with one option set as in a spec: an encoding option, or one of the method's own. */
    public Contender with(String option, String text) {
        return with(option, List.of(text));
    }

    /** Returns a copy with one option set to a list. */
    public Contender with(String option, List<String> texts) {
        if (method.optionNames().contains(option)
                || !EncodingOptions.optionNames().contains(option)) {
            Method changed = texts.size() == 1 ? method.with(option, texts.get(0)) : method.with(option, texts);
            return new Contender(name, changed, encoding, data, step);
        }
        Map<String, String> more = new LinkedHashMap<>(encoding);
        more.put(option, String.join(",", texts));
        Contender changed = new Contender(name, method, more, data, step);
        changed.encodingOver(EncodingOptions.DEFAULTS); // fails now on a value that cannot be read
        return changed;
    }

    boolean runsOn(String set) {
        return data.isEmpty() || data.contains(set);
    }

    /** Applies this method's encoding options. It can ignore more columns than the data do, but not fewer. */
    EncodingOptions encodingOver(EncodingOptions base) {
        EncodingOptions options = base;
        for (Map.Entry<String, String> option : encoding.entrySet()) {
            String inherited = option.getKey().equals("ignore") ? String.join(",", base.ignore()) + "," : "";
            options = options.with(option.getKey(), inherited + option.getValue());
        }
        return options;
    }

    /** Rewrites the file in each {@code matrix:FILE} of an option, which may have several values with semicolons between them. */
    static String withMatrixFiles(String text, UnaryOperator<String> rewrite) {
        return Pattern.compile("(?<=^matrix:|;matrix:)[^;]*")
                .matcher(text)
                .replaceAll(file -> Matcher.quoteReplacement(rewrite.apply(file.group())));
    }
}
