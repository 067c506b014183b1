package occam.datasets;

import java.io.IOException;
import java.util.Locale;
import java.util.regex.Pattern;
import occam.core.InvalidInputException;
import occam.datasets.source.Source;

/** Kinds of file that are not read, and what to do about each. */
final class ForeignFormat {
    private static final int HEAD_BYTES = 96;
    private static final String IN_R = ". Save it as CSV in R: write.csv(%s, \"data.csv\", row.names = FALSE)";
    private static final String R_OBJECT = "an R object" + IN_R.replace("%s", "readRDS(FILE)");
    private static final String R_WORKSPACE = "an R workspace" + IN_R.replace("%s", "get(load(FILE)[1])");

    /** A pattern for the first bytes, as ISO 8859-1, and the advice. */
    private static final String[][] KINDS = {
        {
            "<stata_dta>|[f-s][\1\2]\1",
            "a Stata file. Save it as CSV in Stata: export delimited data.csv; or read it in R with haven::read_dta"
        },
        {
            "\\$FL[23]@\\(#\\)|.{40}ASCII SPSS PORT FILE",
            "an SPSS file. Save it as CSV in SPSS, with File > Export > CSV Data and value labels; or read it in R with haven::read_spss"
        },
        {
            "\0{12}\u00c2\u00ea\u0081`",
            "a SAS data set. Save it as CSV in SAS, with PROC EXPORT and DBMS=CSV; or read it in R with haven::read_sas"
        },
        {
            "HEADER RECORD\\*{7}LIB",
            "a SAS transport file. Save it as CSV in SAS, with PROC EXPORT and DBMS=CSV; or read it in R with haven::read_xpt"
        },
        {"RD[ABX][23]\r?\n[ABX]\r?\n", R_WORKSPACE},
        {"X\n\0\0\0[\2\3]|A\r?\n[23]\r?\n[12]\\d{5}\r?\n1\\d{5}\r?\n", R_OBJECT},
        {"ARROW1\0|FEA1\0", "an Arrow or Feather file. Save it as Parquet or CSV"},
        {"PAR[1E]..\0\0|PARE\25", "an encrypted Parquet file. Save it without encryption"},
        {"SQLite format 3\0", "an SQLite database. Export a query as CSV, or read it in Java with Tables.query"},
        {"\u00d0\u00cf\u0011\u00e0", "an old .xls workbook or has a password. Save it as .xlsx without one, or as CSV"},
        {"BZh[1-9]1AY&SY", "packed with bzip2. Unpack it, or pipe it in from bzcat"},
        {"\u00fd7zXZ", "packed with xz. Unpack it, or pipe it in from xzcat"},
        {"\\(\u00b5/\u00fd", "packed with Zstandard. Unpack it, or pipe it in from zstdcat"}
    };

    private ForeignFormat() {}

    /** Fails with advice if a source is of such a kind. */
    static void refuse(Source source) throws IOException {
        String head = source.head(HEAD_BYTES);
        for (String[] kind : KINDS) {
            if (Pattern.compile(kind[0], Pattern.DOTALL).matcher(head).lookingAt()) {
                // R may pack its files in ways that are not unpacked here, and then only the name tells.
                String name = source.name().toLowerCase(Locale.ROOT);
                String advice = name.endsWith(".rds")
                        ? R_OBJECT
                        : name.endsWith(".rda") || name.endsWith(".rdata") ? R_WORKSPACE : kind[1];
                throw new InvalidInputException("%s is %s.", source.name(), advice);
            }
        }
    }
}
