package occam.selection;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;

/** Spells {@link SelectOptions} as the command line does. */
final class OptionText {
    static final List<String> NAMES = List.of(
            "weight-prior",
            "noise",
            "alpha",
            "beta",
            "prior-mean",
            "fix",
            "g",
            "min-g",
            "model-prior",
            "prior-inclusion",
            "always",
            "group",
            "heredity",
            "max-size",
            "no-intercept",
            "search",
            "tolerance",
            "time-limit",
            "top",
            "stored",
            "seed");

    private static final List<String> PRECISIONS = NAMES.subList(0, NAMES.indexOf("g"));

    private OptionText() {}

    static SelectOptions read(SelectOptions options, String option, String text) {
        String name = Words.resolve("option", option, NAMES);
        String flag = "--" + name;
        return switch (name) {
            case "weight-prior", "noise", "alpha", "beta", "prior-mean", "fix" ->
                options.withPrecisions(options.precisions().with(name, text));
            case "g" -> options.withG(GPrior.parse(text));
            case "min-g" -> options.withMinG(Words.number(flag, text));
            case "model-prior" -> options.withModelPrior(ModelPrior.parse(text));
            case "prior-inclusion" -> readInclusion(options, text);
            case "always" -> options.withAlways(Words.list(text));
            case "group" -> readGroups(options, text);
            case "heredity" -> options.withHeredity(Words.choice(flag, text, Heredity.class));
            case "max-size" -> options.withMaxSize(Words.count(flag, text));
            case "no-intercept" ->
                options.withIntercept(
                        Words.resolve(flag, text, List.of("true", "false")).equals("false"));
            case "search" -> options.withSearch(Words.choice(flag, text, Search.class));
            case "tolerance" -> options.withTolerance(Words.number(flag, text));
            case "time-limit" ->
                options.withTimeLimit(Duration.ofMillis(
                        (long) Math.ceil(1000 * Require.positive(flag, Words.number(flag, text)))));
            case "top" -> options.withTop(Words.count(flag, text));
            case "stored" -> options.withStored(Words.count(flag, text));
            default -> options.withSeed(Words.wholeNumber(flag, text));
        };
    }

    static Map<String, String> write(SelectOptions options) {
        Map<String, String> text = new LinkedHashMap<>(options.precisions().describe());
        text.keySet().retainAll(PRECISIONS);
        text.put("g", options.g().toString());
        options.minG().ifPresent(least -> text.put("min-g", Words.spelling(least)));
        text.put("model-prior", options.modelPrior().toString());
        text.put(
                "prior-inclusion",
                options.priorInclusion().entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + Words.spelling(entry.getValue()))
                        .collect(Collectors.joining(",")));
        text.put("always", String.join(",", options.always()));
        text.put(
                "group", options.groups().stream().map(g -> String.join(",", g)).collect(Collectors.joining(";")));
        text.put("heredity", Words.spelling(options.heredity()));
        options.maxSize().ifPresent(size -> text.put("max-size", Integer.toString(size)));
        text.put("no-intercept", Boolean.toString(!options.intercept()));
        text.put("search", Words.spelling(options.search()));
        text.put("tolerance", Words.spelling(options.tolerance()));
        options.timeLimit().ifPresent(limit -> text.put("time-limit", Words.spelling(limit.toMillis() / 1000.0)));
        text.put("top", Integer.toString(options.top()));
        text.put("stored", Integer.toString(options.stored()));
        text.put("seed", Long.toString(options.seed()));
        text.values().removeIf(String::isEmpty);
        return Collections.unmodifiableMap(text);
    }

    private static SelectOptions readInclusion(SelectOptions options, String text) {
        SelectOptions changed = options;
        for (String pair : Words.list(text)) {
            int equals = pair.lastIndexOf('=');
            if (equals < 0) {
                throw new InvalidInputException(
                        "--prior-inclusion \"%s\" gives no probability. Write it as %s=0.8.", pair, pair);
            }
            changed = changed.withPriorInclusion(
                    pair.substring(0, equals).strip(), Words.number("--prior-inclusion", pair.substring(equals + 1)));
        }
        return changed;
    }

    private static SelectOptions readGroups(SelectOptions options, String text) {
        SelectOptions changed = options;
        for (String group : text.split(";", -1)) {
            changed = group.isBlank() ? changed : changed.withGroup(Words.list(group));
        }
        return changed;
    }
}
