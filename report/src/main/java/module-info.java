/** Tables and figures as text, Markdown, LaTeX, SVG and HTML. */
@SuppressWarnings("module") // the modules that share its internals are built after it
module occam.report {
    requires com.samskivert.jmustache;
    requires commons.math3;
    requires transitive occam.core;
    requires transitive occam.multilevel;
    requires transitive occam.pipeline;
    requires transitive occam.selection;
    requires org.apache.commons.statistics.distribution;
    requires static transitive org.jspecify;

    exports occam.report;
    exports occam.report.html;
    exports occam.report.plot;
    exports occam.report.text;
    exports occam.report.format to
            occam.cli,
            occam.experiments;
}
