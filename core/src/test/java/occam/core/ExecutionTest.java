package occam.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExecutionTest {
    @Test
    void resultsComeInOrderEvenWhenTheFirstFinishesLast() {
        CountDownLatch others = new CountDownLatch(2);

        List<Integer> squares = Execution.DEFAULTS.withThreads(3).map(50, i -> {
            if (i == 0) {
                await(others);
            }
            others.countDown();
            return i * i;
        });

        assertThat(squares)
                .isEqualTo(IntStream.range(0, 50).mapToObj(i -> i * i).toList());
    }

    @Test
    void onlyAFewItemsAreReadAhead() {
        AtomicInteger read = new AtomicInteger();
        List<Integer> ahead = new ArrayList<>();

        Execution.DEFAULTS
                .withThreads(2)
                .forEach(
                        Stream.generate(read::incrementAndGet).limit(500).iterator(),
                        item -> item,
                        item -> ahead.add(read.get() - item));

        assertThat(ahead).hasSize(500).allMatch(items -> items < 10);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void theFirstFailureInOrderIsTheOneThrown(int threads) {
        IntFunction<Integer> work = i -> {
            if (i >= 7) {
                throw new InvalidInputException("Row %d.", i);
            }
            return i;
        };

        assertThatThrownBy(() -> Execution.DEFAULTS.withThreads(threads).map(20, work))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage("Row 7.");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void cancellationEndsTheWorkAtTheNextResult(int threads) {
        List<Integer> done = new ArrayList<>();
        Execution execution = Execution.DEFAULTS.withThreads(threads).withCancellation(() -> done.size() == 5);

        assertThatThrownBy(() -> execution.forEach(1000, i -> i, done::add)).isInstanceOf(CancellationException.class);
        assertThat(done).containsExactly(0, 1, 2, 3, 4);
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
