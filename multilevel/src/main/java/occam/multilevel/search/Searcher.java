package occam.multilevel.search;

import occam.multilevel.block.BlockEvidence;

/** Finds the best partitions of one kind, at given hyperparameters. It may build on its earlier searches. */
public interface Searcher {
    /** Returns how many blocks to try at first, if the user sets no limit. */
    int usualBlocks();

    /** Returns how many blocks to try at most, if the user sets no limit. */
    int utmostBlocks();

    /**
     * Searches every number of blocks up to {@code mostBlocks}.
     *
     * @param draft whether the answer serves only to estimate the hyperparameters, so that a rough one will do
     */
    Findings search(BlockEvidence evidence, int mostBlocks, boolean draft);
}
