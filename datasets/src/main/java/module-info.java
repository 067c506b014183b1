/** Table readers and synthetic generators. */
@SuppressWarnings("module") // the modules that share its internals are built after it
module occam.datasets {
    requires ch.randelshofer.fastdoubleparser;
    requires com.fasterxml.aalto;
    requires commons.math3;
    requires transitive java.sql;
    requires java.xml;
    requires transitive occam.core;
    requires org.apache.commons.rng.api;
    requires org.apache.commons.rng.sampling;
    requires static transitive org.jspecify;

    exports occam.datasets;
    exports occam.datasets.synthetic;
    exports occam.datasets.grid to
            occam.parquet;
    exports occam.datasets.source to
            occam.parquet;

    uses occam.datasets.grid.GridReader;
}
