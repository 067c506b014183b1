package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.ProductFeature;
import occam.core.encoding.feature.ProductFeature.Factor;
import occam.core.encoding.feature.ProductFeature.Monomial;

/**
 * Generates powers and interactions. Their factors are centred on the training means, so that a shifted column or
 * another baseline level spans the same model even when a product enters without its parents.
 */
final class Products {
    private final List<Feature> features;
    private final Map<String, NumberTally> tallies;
    private final boolean centred;
    private final ColumnNotes notes;
    private final Names names;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<String, ProductFeature> generated = new LinkedHashMap<>();
    private long width;

    Products(List<Feature> features, Map<String, NumberTally> tallies, boolean centred, ColumnNotes notes) {
        this.features = features;
        this.tallies = tallies;
        this.centred = centred;
        this.notes = notes;
        this.names = new Names("feature", features.stream().map(Feature::name).toList());
        features.forEach(feature -> positions.put(feature.name(), positions.size()));
    }

    List<ProductFeature> generate(EncodingOptions options) {
        addPowers(options.powers());
        addInteractions(options.interactions());
        return List.copyOf(generated.values());
    }

    private void addPowers(Powers powers) {
        Map<String, Integer> named = new HashMap<>();
        powers.named().forEach((typed, degree) -> named.put(requireNumeric(resolve(typed)), degree));
        List<String> cutShort = new ArrayList<>();
        for (Feature feature : features) {
            NumberTally tally = tallies.get(feature.name());
            int degree = named.getOrDefault(feature.name(), powers.degree());
            // Through k distinct values, powers from k on only repeat the lower ones.
            int highest = tally == null ? 1 : Math.min(degree, Math.max(1, tally.distinct() - 1));
            for (int power = 2; power <= highest; power++) {
                addPower(feature, power);
            }
            if (highest < degree && named.containsKey(feature.name())) {
                cutShort.add(feature.name());
            }
        }
        if (!cutShort.isEmpty()) {
            notes.warn("Left out the highest powers of " + Words.quoted(cutShort) + ": too few distinct values.");
        }
    }

    private String requireNumeric(String name) {
        if (!tallies.containsKey(name)) {
            throw new InvalidInputException("\"%s\" is categorical and has no powers. Take it out of --powers.", name);
        }
        return name;
    }

    private void addPower(Feature feature, int power) {
        String base = feature.name();
        String name = base + "^" + power;
        Factor linear = factors(feature).get(0);
        Factor factor = new Factor(linear.column(), linear.centre(), power);
        reserve(1);
        List<String> parents = List.of(power == 2 ? base : base + "^" + (power - 1));
        generated.put(
                name,
                new ProductFeature(
                        name, parents, List.of(new Monomial(factor.column() + "^" + power, List.of(factor)))));
    }

    private void addInteractions(Interactions interactions) {
        List<Integer> all = IntStream.range(0, features.size()).boxed().toList();
        if (interactions.equals(Interactions.ALL)) {
            addPairs(all, all);
            return;
        }
        List<Integer> paired = new ArrayList<>();
        for (String entry : interactions.entries()) {
            if (names.find(entry).isPresent() || !entry.contains(":")) {
                paired.add(position(entry));
            } else {
                addInteraction(factorsOf(entry));
            }
        }
        addPairs(paired, paired.size() == 1 ? all : paired);
    }

    private List<Integer> factorsOf(String entry) {
        List<Integer> factors =
                Arrays.stream(entry.split(":", -1)).map(this::position).sorted().toList();
        if (factors.stream().distinct().count() < factors.size()) {
            throw new InvalidInputException("\"%s\" names a feature twice. Ask for squares with --powers.", entry);
        }
        return factors;
    }

    private int position(String typed) {
        return Objects.requireNonNull(positions.get(resolve(typed.strip())));
    }

    private String resolve(String typed) {
        return names.find(typed)
                .orElseGet(() -> Layout.resolve(
                        typed, features.stream().map(Feature::name).toList(), notes.errors()));
    }

    private void addPairs(List<Integer> some, List<Integer> others) {
        requireRoom(some.stream().filter(this::varies).count()
                        * (others.stream().filter(this::varies).count() - 1)
                        / 2.0
                - generated.size());
        for (int a : some) {
            for (int b : others) {
                if (a != b && varies(a) && varies(b)) {
                    addInteraction(List.of(Math.min(a, b), Math.max(a, b)));
                }
            }
        }
    }

    private boolean varies(int position) {
        NumberTally tally = tallies.get(features.get(position).name());
        return tally == null ? !factors(features.get(position)).isEmpty() : tally.distinct() > 1;
    }

    /** Adds the product of ascending features after the products of one fewer, which are its parents. */
    private String addInteraction(List<Integer> parts) {
        String name = parts.stream().map(part -> features.get(part).name()).collect(Collectors.joining(":"));
        if (parts.size() == 1 || generated.containsKey(name)) {
            return name;
        }
        List<String> parents = new ArrayList<>();
        for (int omitted = parts.size() - 1; omitted >= 0; omitted--) {
            List<Integer> fewer = new ArrayList<>(parts);
            fewer.remove(omitted);
            parents.add(addInteraction(fewer));
        }
        generated.put(name, new ProductFeature(name, parents, monomials(parts)));
        return name;
    }

    private List<Monomial> monomials(List<Integer> parts) {
        reserve(parts.stream()
                .mapToDouble(part -> factors(features.get(part)).size())
                .reduce(1, (a, b) -> a * b));
        Stream<Monomial> monomials = Stream.of(new Monomial("", List.of()));
        for (int part : parts) {
            if (!varies(part)) {
                throw new InvalidInputException(
                        "\"%s\" is constant. Take it out of --interactions.",
                        features.get(part).name());
            }
            List<Factor> factors = factors(features.get(part));
            monomials = monomials.flatMap(monomial -> factors.stream().map(factor -> times(monomial, factor)));
        }
        return monomials.toList();
    }

    private static Monomial times(Monomial monomial, Factor factor) {
        List<Factor> factors = new ArrayList<>(monomial.factors());
        factors.add(factor);
        return new Monomial(factors.stream().map(Factor::column).collect(Collectors.joining(":")), factors);
    }

    /** Returns the columns that a feature brings to a product: never its flag or its first level. */
    private List<Factor> factors(Feature feature) {
        if (feature instanceof CategoricalFeature category) {
            return IntStream.range(1, category.shares().size())
                    .mapToObj(level -> new Factor(
                            category.indicator(level),
                            centred ? category.shares().get(level) : 0,
                            1))
                    .toList();
        }
        double mean = Objects.requireNonNull(tallies.get(feature.name())).mean;
        return List.of(new Factor(feature.term().columns().get(0), centred ? mean : 0, 1));
    }

    private void reserve(double columns) {
        requireRoom(columns);
        width += (long) columns;
    }

    private void requireRoom(double columns) {
        if (width + columns > Encoding.MAX_GENERATED) {
            throw new InvalidInputException(
                    "--interactions and --powers would add more than %,d columns. Name the features to combine, as in"
                            + " --interactions a,b,c.",
                    Encoding.MAX_GENERATED);
        }
    }
}
