package occam.experiments;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import occam.core.Words;

/**
 * Averages one finding over a trial's samples. A column's name means nothing where each sample draws its own truth, so
 * items are then pooled by what they are to that truth.
 */
record FindingMeans(Trial trial, Finding finding) {
    private record Sum(double value, double truth, int wins, int count) {
        Sum plus(Sum other) {
            return new Sum(value + other.value, truth + other.truth, wins + other.wins, count + other.count);
        }
    }

    List<Found> found() {
        PreparedData data = trial.data();
        var truths = data.truths.stream().map(one -> finding == Finding.COEFFICIENTS ? one : one.map(Map::keySet));
        boolean drawn = truths.distinct().count() > 1;
        List<String> features = data.rows(1).setup(trial.method()).layout().termNames();
        Map<String, Sum> sums = drawn ? new TreeMap<>() : new LinkedHashMap<>();
        int samples = trial.wholes().size();
        for (int sample = 1; sample <= samples; sample++) {
            Map<String, Double> values = new LinkedHashMap<>();
            if (finding == Finding.INCLUSION) {
                features.forEach(feature -> values.put(feature, 0.0));
            }
            values.putAll(trial.wholes().get(sample - 1).findings().getOrDefault(finding, Map.of()));
            int wins = finding == Finding.MODELS ? 1 : 0; // the winner comes first
            for (Map.Entry<String, Double> item : values.entrySet()) {
                double truth = data.truth(sample, finding, item.getKey());
                String name = drawn ? role(item.getKey(), truth, sample, features) : item.getKey();
                sums.merge(name, new Sum(item.getValue(), truth, wins, 1), Sum::plus);
                wins = 0;
            }
        }
        List<Found> found = new ArrayList<>();
        sums.forEach((item, sum) -> {
            double mean = sum.value / (drawn && finding != Finding.MODELS ? sum.count : samples);
            double wins = (double) sum.wins / samples;
            found.add(new Found(data.name(), trial.method().name(), finding, item, mean, wins, sum.truth / sum.count));
        });
        return found;
    }

    private String role(String item, double truth, int sample, List<String> features) {
        if (finding != Finding.MODELS) {
            String sign = truth > 0 ? "positive weights" : "negative weights";
            return truth == 0 ? "unrelated features" : finding == Finding.INCLUSION ? "true features" : sign;
        }
        List<String> subset = item.equals("(none)") ? List.of() : Words.list(item);
        Map<String, Double> real = trial.data().truths.get(sample - 1).orElseThrow();
        long hits = subset.stream().filter(real::containsKey).count();
        String errors = (real.size() - hits) + " missed, " + (subset.size() - hits) + " false";
        return features.containsAll(subset) ? errors : item; // a hypothesis or a number of blocks is no subset
    }
}
