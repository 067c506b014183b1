package occam.experiments.method;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.core.encoding.CodedTarget;
import occam.core.family.ClassForecast;
import occam.core.family.CountForecast;
import occam.core.family.Family;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.probability.StudentT;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.pipeline.Job;
import occam.pipeline.Problem;
import org.jspecify.annotations.Nullable;

/** Reads an outside program's answer. It fits and predicts in one run, which therefore waits for the test rows. */
final class ProgramFit implements Fitted {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Program program;
    private final Problem training;
    private final long seed;
    private final List<String> features;
    private @Nullable JsonNode answer;

    ProgramFit(Program program, Problem training, long seed) {
        this.program = program;
        this.training = training;
        this.seed = seed;
        Table table = training.table();
        Table coded = program.labels().isEmpty() ? table : new CodedTarget(table, training.target(), program.labels());
        Problem numeric = new Problem(coded, training.target(), training.encoding(), training.execution());
        this.features = Job.start(numeric, List.of(), true).encoding().inputs();
    }

    private JsonNode run(Table test) {
        try (ProgramRun run = new ProgramRun()) {
            answer = JSON.readTree(run.output(program, training, test, features, seed));
            if (!answer.isObject()) {
                throw new JsonParseException("It printed something else, or nothing.");
            }
            return answer;
        } catch (JsonProcessingException e) {
            throw new InvalidInputException("The program must print just one JSON object. %s", e.getOriginalMessage());
        } catch (IOException e) {
            throw new InvalidInputException("%s. Give a list of an installed program and its arguments.", e);
        }
    }

    /** Without test rows the program predicts its training rows, since few can take an empty table. */
    private JsonNode answer() {
        return answer == null ? run(training.table()) : answer;
    }

    @Override
    public List<Distribution> predict(Table rows) {
        JsonNode all = run(rows);
        int size = MemoryTable.copyOf(rows).size();
        int classes = program.labels().size();
        String key = classes > 2 || (classes > 0 && all.hasNonNull("probability")) ? "probability" : "mean";
        if (classes > 2) {
            Stream<double[]> shares = items(all.path(key)).map(row -> numbers(key, row, classes));
            return shares.map(this::classes).toList();
        }
        double[] mean = numbers(key, all.path(key), size);
        if (classes > 0 && (!key.equals("mean") || Arrays.stream(mean).allMatch(p -> p >= 0 && p <= 1))) {
            return Arrays.stream(mean).mapToObj(p -> classes(1 - p, p)).toList();
        }
        JsonNode spread = all.path("sd");
        double[] sd = all.hasNonNull("sd") ? numbers("sd", spread, spread.isArray() ? size : 1) : new double[1];
        Stream<Integer> each = IntStream.range(0, size).boxed();
        return each.map(i -> forecast(mean[i], sd[i % sd.length])).toList();
    }

    /** A count's variance is μ + φμ², and never less than Poisson's. */
    private Distribution forecast(double mean, double sd) {
        double variance = Math.pow(Require.nonNegative("The program's \"sd\"", sd), 2);
        return program.family() == Family.GAUSSIAN || program.family().hasClasses() || mean <= 0
                ? StudentT.orPoint(mean, variance, Double.POSITIVE_INFINITY)
                : new CountForecast(mean, Math.max(1e-9, (variance / mean - 1) / mean));
    }

    /** The sum may be a little off, since R's jsonlite rounds to four places. */
    private Distribution classes(double... shares) {
        if (Math.abs(Arrays.stream(shares).sum() - 1) > 0.002
                || Arrays.stream(shares).anyMatch(p -> p < 0)) {
            throw new InvalidInputException("The program's %s are no probabilities.", Arrays.toString(shares));
        }
        return new ClassForecast(program.labels(), Vector.of(shares));
    }

    @Override
    public List<String> selected() {
        Map<String, Double> weights = coefficients();
        Stream<String> used = weights.isEmpty() ? features.stream() : weights.keySet().stream();
        Stream<String> names = answer().hasNonNull("selected")
                ? items(answer().path("selected")).map(JsonNode::asText)
                : used.filter(name -> weights.getOrDefault(name, 1.0) != 0);
        return names.map(this::feature).distinct().toList();
    }

    @Override
    public Map<String, Double> coefficients() {
        JsonNode given = answer().path("coefficients");
        Map<String, Double> values = new LinkedHashMap<>();
        if (answer().hasNonNull("coefficients")) {
            boolean listed = !given.isObject() && items(given).findAny().isPresent();
            double[] all = listed ? numbers("coefficients", given, features.size()) : new double[features.size()];
            features.forEach(name -> values.put(name, all[values.size()]));
        }
        given.forEachEntry((name, value) -> values.put(name, numbers("coefficients", value, 1)[0]));
        values.keySet().removeIf(name -> name.matches("(?i)\\(?intercept\\)?|const") && !features.contains(name));
        values.keySet().forEach(this::feature);
        return values;
    }

    @Override
    public Optional<Interval> interval(String column) {
        JsonNode given = answer().path("intervals").path(column);
        double[] ends = given.isMissingNode() ? new double[2] : numbers("intervals", given, 2);
        return answer().hasNonNull("intervals") ? Optional.of(new Interval(ends[0], ends[1])) : Optional.empty();
    }

    /** Returns the column that a name means. The dummies of a column of text have names that start with its own. */
    private String feature(String name) {
        return features.stream()
                .filter(own -> name.startsWith(own)
                        && (name.equals(own)
                                || !training.table().column(own).type().isNumeric()))
                .max(Comparator.comparingInt(String::length))
                .orElseGet(() -> Words.resolve("training column", name, features));
    }

    private static double[] numbers(String key, JsonNode node, int count) {
        List<JsonNode> items = items(node).toList();
        if (items.size() != count
                || !items.stream().allMatch(item -> item.isNumber() && Double.isFinite(item.asDouble()))) {
            throw new InvalidInputException(
                    "The program's \"%s\" must be %d finite numbers, not %.60s.", key, count, items);
        }
        return items.stream().mapToDouble(JsonNode::asDouble).toArray();
    }

    /** R writes a list of one as its entry. */
    private static Stream<JsonNode> items(JsonNode node) {
        return node.isArray() ? node.valueStream() : Stream.of(node).filter(one -> !one.isMissingNode());
    }
}
