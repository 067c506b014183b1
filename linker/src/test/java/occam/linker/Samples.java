package occam.linker;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every kind of call that is linked, and what each gives. */
public final class Samples implements Supplier<List<Object>> {
    private int count = 3;

    private record Mixed(
            int whole,
            double real,
            long big,
            boolean flag,
            char letter,
            @Nullable String text) {}

    private record Empty() {}

    private interface Named {
        private String secret() {
            return "secret";
        }

        default Supplier<String> told() {
            return this::secret;
        }
    }

    private static final class Inner implements Named {
        private long twice(long value) {
            return 2 * value;
        }
    }

    private static Supplier<String> constant() {
        return () -> "constant";
    }

    @Override
    public List<Object> get() {
        long wide = 5;
        double half = 0.5;
        IntToDoubleFunction captures = i -> i * half + wide + count++;
        Function<Integer, Long> widens = new Inner()::twice;
        ToDoubleFunction<String> unbound = String::length;
        ToIntFunction<List<Integer>> unboxes = Collections::max;
        Function<Character, Integer> letter = Math::abs;
        Function<String, BigDecimal> constructs = BigDecimal::new;
        IntFunction<int[]> array = int[]::new;
        AtomicLong total = new AtomicLong();
        LongConsumer discards = total::addAndGet;
        discards.accept(4);
        Mixed one = new Mixed(1, Double.NaN, 2, true, 'c', null);
        return List.of(
                captures.applyAsDouble(1),
                count,
                widens.apply(4),
                unbound.applyAsDouble("four"),
                unboxes.applyAsInt(List.of(1, 9)),
                letter.apply('a'),
                constructs.apply("1.5"),
                array.apply(2).length,
                total.get(),
                new Inner().told().get(),
                constant().equals(constant()),
                one.hashCode(),
                new Empty().hashCode(),
                new Empty().equals(new Empty()),
                Stream.of(
                                new Mixed(1, Double.NaN, 2, true, 'c', null),
                                new Mixed(1, 0, 2, true, 'c', null),
                                new Mixed(1, Double.NaN, 2, true, 'c', ""),
                                "other",
                                null)
                        .map(one::equals)
                        .toList(),
                new Mixed(0, 0.0, 0, false, 'c', "a").equals(new Mixed(0, -0.0, 0, false, 'c', "a")));
    }
}
