package occam.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Role;
import occam.core.encoding.CodedTarget;
import occam.core.encoding.Levels;
import occam.core.encoding.labels.MergedLabels;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.glm.Glm;
import occam.core.glm.HeldRows;
import occam.core.option.Options;
import occam.core.stats.CrossProducts;
import occam.core.table.Column;

/**
 * A target: which family it has, and how its rows are read.
 *
 * @param problem with the target's labels as numbers
 * @param notes what the user should know about how the labels were read
 */
record FamilyTarget(Problem problem, Options<?> options, Family family, List<String> labels, List<String> notes) {
    private static final int MOST_LABELS = 20;
    /** The options that only a Gaussian target has a use for. */
    private static final List<String> GAUSSIAN_ONLY = List.of("no-intercept", "beta", "prior-mean", "fix", "scale");

    /** Fails if an option makes no sense for the family. */
    static FamilyTarget of(Problem problem, Options<?> options, List<Noise> noises) {
        Column target = problem.table().column(problem.target());
        Optional<Family> named = named(options);
        boolean text = target.type() == Column.Type.LABEL;
        boolean classes = named.map(Family::hasClasses)
                .orElseGet(() -> text
                        || (target.type() == Column.Type.NUMBER
                                && CodedTarget.isZeroOrOne(problem.table(), target, problem.execution())));
        Optional<MergedLabels> found =
                classes ? CodedTarget.labels(problem.table(), target, problem.execution()) : Optional.empty();
        List<String> labels =
                new ArrayList<>(found.map(MergedLabels::rows).map(Map::keySet).orElse(Set.of()));
        // A constant or empty target gets the Gaussian analysis's error.
        Family family = named.orElse(
                !classes || (labels.size() < 2 && found.isPresent() && (!text || labels.isEmpty()))
                        ? Family.GAUSSIAN
                        : labels.size() == 2 ? Family.BINOMIAL : Family.MULTINOMIAL);
        if (family == Family.GAUSSIAN) {
            requireGaussian(options);
            return new FamilyTarget(problem, options, family, List.of(), List.of());
        }
        if (classes) {
            requireLabels(target.name(), named, found.isPresent() ? labels.size() : Integer.MAX_VALUE);
        }
        String remedy = named.isPresent() || text
                ? "Leave it out."
                : "Leave it out, or fit the 0s and 1s as a line with --family gaussian.";
        requireSuitable(isLogged(problem, problem.target()), options, noises, family, remedy);
        if (family == Family.ORDINAL) {
            order(labels, options.find(FitOptions.LEVELS).orElse(List.of()), target);
        }
        options.find(FitOptions.POSITIVE)
                .map(typed -> Words.resolve("--positive label", typed, labels))
                .ifPresent(label -> {
                    labels.remove(label);
                    labels.add(label);
                });
        Problem coded = classes ? problem.withTable(new CodedTarget(problem.table(), target.name(), labels)) : problem;
        Optional<String> note = found.flatMap(spelled -> spelled.warning(target.name()));
        return new FamilyTarget(coded, options, family, labels, note.stream().toList());
    }

    private static boolean isLogged(Problem problem, String column) {
        return problem.encoding().log().stream().anyMatch(column::equalsIgnoreCase);
    }

    boolean isGaussian() {
        return family == Family.GAUSSIAN;
    }

    /** Levels imply an order, and trials imply successes, with extra spread unless the textbook analysis is asked for. */
    private static Optional<Family> named(Options<?> options) {
        Optional<Family> named = options.find(FitOptions.FAMILY);
        if (options.isGiven(FitOptions.TRIALS) && named.orElse(Family.BINOMIAL) == Family.BINOMIAL) {
            return Optional.of(options.describeGiven().containsKey("g") ? Family.SUCCESSES : Family.BETA_BINOMIAL);
        }
        if (named.filter(Family::hasTrials).isPresent() && !options.isGiven(FitOptions.TRIALS)) {
            throw new InvalidInputException("--family %s needs the column of trials. Add --trials COL.", named.get());
        }
        return named.or(() -> options.isGiven(FitOptions.LEVELS) ? Optional.of(Family.ORDINAL) : Optional.empty());
    }

    /** A level that no row has is passed over. */
    private static void order(List<String> labels, List<String> levels, Column target) {
        if (levels.isEmpty()) {
            if (target.type() == Column.Type.LABEL) {
                throw new InvalidInputException(
                        "The order of \"%s\" is not known. Give its labels, lowest first, in --levels: it has %s.",
                        target.name(), Words.quoted(labels));
            }
            labels.sort(Comparator.comparingDouble(Double::parseDouble));
            return;
        }
        List<String> ordered = levels.stream()
                .flatMap(level -> labels.contains(level)
                        ? Stream.of(level)
                        : labels.stream().filter(level.strip()::equalsIgnoreCase))
                .toList();
        for (String label : labels) {
            if (Collections.frequency(ordered, label) != 1) {
                throw new InvalidInputException(
                        "--levels must list each label of \"%s\" once, but has \"%s\" %d times. The labels are %s.",
                        target.name(), label, Collections.frequency(ordered, label), Words.quoted(labels));
            }
        }
        labels.sort(Comparator.comparingInt(ordered::indexOf));
    }

    /** Returns the warning that sums of a target of 0 and 1 are fitted as a line, unless they are not or that was asked for. */
    static List<String> lineOfFlags(CrossProducts sums, Options<?> options) {
        requireGaussian(options);
        if (!sums.isFlag(sums.layout().width()) || options.isGiven(FitOptions.FAMILY)) {
            return List.of();
        }
        return List.of(
                "The target \"" + sums.layout().target()
                        + "\" is 0 or 1, but sums can only fit it as a line, whose forecasts may fall outside that range. Analyse the rows for a yes/no model, or name --family gaussian.");
    }

    /** Fails if the options ask for another family, as they may not of sums. */
    private static void requireGaussian(Options<?> options) {
        Family family = options.find(FitOptions.FAMILY).orElse(Family.GAUSSIAN);
        if (family != Family.GAUSSIAN) {
            throw new InvalidInputException(
                    "--family %s needs the rows themselves, not their sums. Analyse a table.", family);
        }
        if (options.isGiven(FitOptions.TRIALS) || options.isGiven(FitOptions.LEVELS)) {
            throw new InvalidInputException(
                    "--trials and --levels are not for a gaussian target. Leave them out, or analyse a table without --family gaussian.");
        }
        if (options.isGiven(FitOptions.OFFSET)) {
            throw new InvalidInputException(
                    "--offset is for counts and yes/no targets, and this one is gaussian. Add --family count, or subtract the column from the target.");
        }
        if (options.isGiven(FitOptions.POSITIVE)) {
            throw new InvalidInputException(
                    "--positive is for a binomial target, and this one is gaussian. Leave it out, or add --family binomial.");
        }
    }

    private static void requireLabels(String target, Optional<Family> named, int count) {
        if (count < 2) {
            throw new InvalidInputException(
                    "The target \"%s\" is constant, so there is nothing to explain. Choose another --target.", target);
        }
        if (count > MOST_LABELS) {
            throw new InvalidInputException(
                    "The target \"%s\" has more than %d distinct values, too many for classes. Choose another --target, merge some labels, or give it as numbers with --family gaussian.",
                    target, MOST_LABELS);
        }
        if (count > 2 && named.equals(Optional.of(Family.BINOMIAL))) {
            throw new InvalidInputException(
                    "--family binomial needs two labels, but \"%s\" has %d. Use --family multinomial or ordinal or, for successes out of many, --trials COL.",
                    target, count);
        }
    }

    static void requireSuitable(
            boolean logsTarget, Options<?> options, List<Noise> noises, Family family, String remedy) {
        List<String> unsuited = new ArrayList<>();
        Map<String, String> given = options.describeGiven();
        GAUSSIAN_ONLY.stream()
                .filter(name ->
                        given.containsKey(name) && !Set.of("false", "auto").contains(given.get(name)))
                .forEach(name -> unsuited.add("--" + name));
        noises.stream().filter(noise -> !noise.suits(family)).forEach(noise -> unsuited.add("--noise " + noise));
        if (noises.size() > 1) {
            unsuited.add("A second --noise");
        }
        if (family == Family.MULTINOMIAL && options.isGiven(FitOptions.OFFSET)) {
            unsuited.add("--offset");
        }
        if (family != Family.BINOMIAL && options.isGiven(FitOptions.POSITIVE)) {
            unsuited.add("--positive");
        }
        if (!family.hasTrials() && options.isGiven(FitOptions.TRIALS)) {
            unsuited.add("--trials");
        }
        if (family != Family.ORDINAL && options.isGiven(FitOptions.LEVELS)) {
            unsuited.add("--levels");
        }
        if (logsTarget) {
            unsuited.add("--log of the target");
        }
        if (!unsuited.isEmpty()) {
            throw new InvalidInputException("%s makes no sense for a %s target. %s", unsuited.get(0), family, remedy);
        }
    }

    /** Fails unless one fit can have this prior. */
    void requireSuitable(WeightPrior prior) {
        if (!isGaussian()
                && !Set.of(WeightPrior.SCALAR, WeightPrior.DIAGONAL, WeightPrior.ZELLNER)
                        .contains(prior)) {
            throw new InvalidInputException(
                    "--weight-prior %s is not offered for a %s target. Use scalar, diagonal or zellner.",
                    prior, family);
        }
    }

    /** Starts a job that also reads the columns of the noise's forms, the offset and the trials. */
    Job job(Problem read, List<Noise> noises, List<String> forced, Levels levels, boolean intercept) {
        List<Role> roles = new ArrayList<>(Noise.roles(noises));
        options.find(FitOptions.OFFSET)
                .map(column ->
                        new Role(column, isLogged(read, column) ? Role.Kind.LOGARITHM : Role.Kind.NUMBER, List.of()))
                .ifPresent(roles::add);
        options.find(FitOptions.TRIALS).map(Role::number).ifPresent(roles::add);
        List<String> features = new ArrayList<>();
        noises.forEach(noise -> features.addAll(noise.featureColumns()));
        Job.columnsOf(forced, read.table().names()).forEach(features::add);
        return new Job(read, roles, features, levels, intercept);
    }

    /** Returns nothing for a Gaussian target. */
    Optional<Response> response(Job job) {
        List<Integer> offset =
                options.find(FitOptions.OFFSET).map(job.layout()::role).stream().toList();
        List<Integer> trials =
                options.find(FitOptions.TRIALS).map(job.layout()::role).stream().toList();
        return isGaussian() ? Optional.empty() : Optional.of(new Response(family, labels, offset, trials));
    }

    /** Reads the rows of a target that is not Gaussian. */
    Glm read(Job job, Noise noise) {
        if (noise.parts().contains(Noise.NUGGET)) {
            throw new InvalidInputException(
                    "Only select allows a count a nugget, since the forecasts of one fit would leave it out. Use select, or leave it out of --noise.");
        }
        Response response = response(job).orElseThrow();
        Design rows = noise.streams() ? job : noise.load(job, problem.execution());
        HeldRows held = new HeldRows(
                rows, response, noise.weights().orElse(null), noise.countsRows(), null, problem.execution());
        return new Glm(rows instanceof Dataset all ? held.under(noise.over(all), response.outputs()) : held, response);
    }

    /** Returns this target, whose labels are positions among these, with these in their place. */
    FamilyTarget standingFor(List<String> names) {
        List<String> spelled =
                labels.stream().map(code -> names.get(Integer.parseInt(code))).toList();
        return new FamilyTarget(problem, options, family, spelled, notes);
    }
}
