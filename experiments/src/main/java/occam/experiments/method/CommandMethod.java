package occam.experiments.method;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Role;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.fit.GivenMatrix;
import occam.core.fit.Noise;
import occam.core.option.Option;
import occam.core.option.Options;
import occam.datasets.MatrixFile;
import occam.selection.SelectOptions;
import org.jspecify.annotations.Nullable;

/** An analysis as a method. It has its command's options without the seed, and some about the fitted model. */
abstract class CommandMethod<O extends Options<O>> implements Method {
    final O options;
    private final Map<Option<?>, String> extras;
    private final List<Noise> noises;
    private final BiFunction<O, Map<Option<?>, String>, Method> maker;

    /** Takes the text of each option about the fitted model, the forms of noise that it may fit, and the subclass's constructor. */
    CommandMethod(
            O options,
            Map<Option<?>, String> extras,
            List<Noise> noises,
            BiFunction<O, Map<Option<?>, String>, Method> maker) {
        this.options = options;
        this.extras = extras;
        this.noises = noises;
        this.maker = maker;
    }

    static GivenMatrix matrix(String file) {
        return MatrixFile.read(Path.of(file));
    }

    final <T> T extra(Option<T> option) {
        return option.parse(Objects.requireNonNull(extras.get(option)));
    }

    @Override
    public final List<String> optionNames() {
        return Stream.concat(
                        options.names().stream(),
                        extras.keySet().stream().map(Option::name).sorted())
                .filter(name -> !name.equals(SelectOptions.SEED.name()))
                .toList();
    }

    @Override
    public final Method with(String option, String text) {
        return with(option, List.of(text));
    }

    @Override
    public Method with(String option, List<String> texts) {
        String name = Words.resolve("option", option, optionNames());
        Map<Option<?>, String> changed = new HashMap<>(extras);
        changed.replaceAll((extra, text) -> extra.name().equals(name) ? respelled(extra, texts) : text);
        return maker.apply(options.names().contains(name) ? options.with(name, texts) : options, changed);
    }

    private static <T> String respelled(Option<T> option, List<String> texts) {
        return option.spell(option.parse(option.join(texts)));
    }

    @Override
    public final Map<String, String> describe() {
        Map<String, String> texts = new TreeMap<>(options.provenance());
        texts.remove(SelectOptions.SEED.name());
        extras.forEach((extra, text) -> texts.put(extra.name(), text));
        return texts;
    }

    /** A family that the options name stays. */
    @Override
    public final Optional<Method> under(Family family, List<String> labels) {
        if (!options.names().contains(FitOptions.FAMILY.name())) {
            return Optional.empty();
        }
        Optional<Family> named = options.find(FitOptions.FAMILY);
        if (options.isGiven(FitOptions.TRIALS)) {
            return Optional.of(this);
        }
        if (named.isEmpty()) {
            return Optional.of(with(FitOptions.FAMILY.name(), family.toString()));
        }
        if (named.get() != Family.GAUSSIAN && named.get().hasClasses() != family.hasClasses()) {
            throw new InvalidInputException(
                    "Its family is %s, but the data set's is %s. Give the data set the key \"family\" instead.",
                    named.get(), family);
        }
        return named.filter(own -> own != Family.GAUSSIAN).map(own -> this);
    }

    @Override
    public List<Role> roles() {
        List<Role> roles = new ArrayList<>(Noise.roles(Stream.concat(
                        noises.stream(),
                        Stream.of(Noise.SCALAR.absorbing(
                                options.find(FitOptions.ABSORB).orElseThrow())))
                .toList()));
        Stream.of(FitOptions.OFFSET, FitOptions.TRIALS)
                .forEach(role -> options.find(role).map(Role::number).ifPresent(roles::add));
        return roles;
    }

    @Override
    public final List<String> featureRoles() {
        return noises.stream()
                .flatMap(noise -> noise.parts().stream())
                .flatMap(noise -> noise.featureColumns().stream())
                .toList();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof CommandMethod<?> method
                && options.equals(method.options)
                && extras.equals(method.extras);
    }

    @Override
    public final int hashCode() {
        return Objects.hash(options, extras);
    }
}
