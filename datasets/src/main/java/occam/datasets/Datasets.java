package occam.datasets;

import java.util.List;
import occam.core.Words;
import occam.core.table.Table;

/** The published tables that come with Occam. Names match in any letter case. */
public final class Datasets {
    private static final String BSD = "BSD-3-Clause";
    private static final String GPL_2_OR_3 = "GPL-2 or GPL-3";
    private static final String GPL_2_ON = "GPL-2 or later";

    private static final List<BundledDataset> ALL = List.of(
            new BundledDataset(
                    "diabetes",
                    "target",
                    "Progress of diabetes after a year, from baseline measurements",
                    "Efron, Hastie, Johnstone and Tibshirani 2004; unscaled",
                    "scikit-learn 1.9.1",
                    BSD),
            new BundledDataset(
                    "fls",
                    "y",
                    "Economic growth of countries, from 41 candidate causes",
                    "Fernandez, Ley and Steel 2001",
                    "BMS 0.3.5 datafls",
                    BSD),
            new BundledDataset(
                    "lakehuron",
                    "level",
                    "Yearly level of Lake Huron, with correlated noise",
                    "Brockwell and Davis 1991",
                    "R 4.2.2 datasets LakeHuron",
                    GPL_2_OR_3),
            new BundledDataset(
                    "longley",
                    "TOTEMP",
                    "US employment, from nearly collinear economic series",
                    "Longley 1967, on the NIST scale",
                    "statsmodels 0.15.0",
                    BSD + "; the data are marked public domain"),
            new BundledDataset(
                    "mcycle",
                    "accel",
                    "Head acceleration in a simulated motorcycle crash",
                    "Silverman 1985",
                    "MASS 7.3-58.2 mcycle",
                    GPL_2_OR_3),
            new BundledDataset(
                    "nile",
                    "flow",
                    "Yearly flow of the Nile at Aswan, with a change point",
                    "Durbin and Koopman 2001",
                    "R 4.2.2 datasets Nile",
                    GPL_2_OR_3),
            new BundledDataset(
                    "nodata",
                    "Equivalence",
                    "Fuel mixture and nitric oxide of an engine, in two regimes",
                    "Brinkman 1981",
                    "mixtools 2.0.0 NOdata",
                    GPL_2_ON),
            new BundledDataset(
                    "tone",
                    "tuned",
                    "A musician's tuning of stretched tones, in several regimes",
                    "Cohen 1980",
                    "mixtools 2.0.0 tonedata",
                    GPL_2_ON),
            new BundledDataset(
                    "uscrime",
                    "y",
                    "Crime rates of US states, from 15 candidate causes",
                    "Ehrlich 1973, Vandaele 1978; natural log of all but So, as in Raftery, Madigan and Hoeting 1997",
                    "MASS 7.3-58.2 UScrime",
                    GPL_2_OR_3),
            new BundledDataset(
                    "whiteside",
                    "Gas",
                    "Weekly gas use of a house before and after insulation",
                    "Whiteside, in Hand et al. 1993",
                    "MASS 7.3-58.2 whiteside",
                    GPL_2_OR_3));

    private Datasets() {}

    /** Returns every data set, in order of name. */
    public static List<BundledDataset> all() {
        return ALL;
    }

    /** Returns the data sets' names, in order. */
    public static List<String> names() {
        return ALL.stream().map(BundledDataset::name).toList();
    }

    /** Returns a data set with its target and credit, or fails with the nearest name. */
    public static BundledDataset named(String name) {
        List<String> names = names();
        return ALL.get(names.indexOf(Words.resolve("bundled data set", name, names)));
    }

    /** Returns a data set's rows. */
    public static Table load(String name) {
        return named(name).table();
    }

    /** Returns the column of a data set that is usually predicted. */
    public static String target(String name) {
        return named(name).target();
    }
}
