package occam.experiments.method;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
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
            answer = JSON.readValue(run.output(program, training, test, features, seed), ObjectNode.class);
            return answer;
        } catch (JsonProcessingException e) {
            throw new InvalidInputException("The program must print just one JSON object: %s", e.getOriginalMessage());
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
        String key = classes > 2 || (classes > 0 && !all.hasNonNull("mean")) ? "probability" : "mean";
        if (classes > 2) {
            return items(all.path(key)).stream()
                    .map(row -> classes(numbers(key, row, classes)))
                    .toList();
        }
        double[] mean = numbers(key, all.path(key), size);
        if (classes > 0) {
            return Arrays.stream(mean).mapToObj(p -> classes(1 - p, p)).toList();
        }
        JsonNode spread = all.path("sd");
        double[] sd = all.hasNonNull("sd") ? numbers("sd", spread, spread.isArray() ? size : 1) : new double[1];
        return IntStream.range(0, size)
                .mapToObj(i -> forecast(mean[i], sd[i % sd.length]))
                .toList();
    }

    /** A count's variance is μ + φμ², and never less than Poisson's. */
    private Distribution forecast(double mean, double sd) {
        double variance = Math.pow(Require.nonNegative("The program's \"sd\"", sd), 2);
        return program.family() == Family.GAUSSIAN || mean <= 0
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
        return answer().hasNonNull("selected")
                ? items(answer().path("selected")).stream()
                        .map(name -> feature(name.asText()))
                        .toList()
                : features.stream()
                        .filter(name -> weights.getOrDefault(name, 1.0) != 0)
                        .toList();
    }

    @Override
    public Map<String, Double> coefficients() {
        JsonNode given = answer().path("coefficients");
        Map<String, Double> values = new LinkedHashMap<>();
        if (answer().hasNonNull("coefficients")) {
            int count = features.size();
            double[] listed =
                    given.isObject() || given.isEmpty() ? new double[count] : numbers("coefficients", given, count);
            features.forEach(name -> values.put(name, listed[values.size()]));
        }
        for (Map.Entry<String, JsonNode> one : given.properties()) {
            if (features.contains(one.getKey()) || !one.getKey().matches("(?i)\\(?intercept\\)?|const")) {
                values.put(feature(one.getKey()), numbers("coefficients", one.getValue(), 1)[0]);
            }
        }
        return values;
    }

    @Override
    public Optional<Interval> interval(String column) {
        JsonNode given = answer().path("intervals").path(column);
        double[] ends = given.isMissingNode() ? new double[2] : numbers("intervals", given, 2);
        return answer().hasNonNull("intervals") ? Optional.of(new Interval(ends[0], ends[1])) : Optional.empty();
    }

    private String feature(String name) {
        return Words.resolve("training column", name, features);
    }

    private static double[] numbers(String key, JsonNode node, int count) {
        List<JsonNode> items = items(node);
        if (items.size() != count
                || !items.stream().allMatch(item -> item.isNumber() && Double.isFinite(item.asDouble()))) {
            throw new InvalidInputException(
                    "The program's \"%s\" must be %d finite numbers, not %.60s.", key, count, items);
        }
        return items.stream().mapToDouble(JsonNode::asDouble).toArray();
    }

    /** R writes a list of one as its entry. */
    private static List<JsonNode> items(JsonNode node) {
        return node.isArray() ? node.valueStream().toList() : node.isMissingNode() ? List.of() : List.of(node);
    }
}
