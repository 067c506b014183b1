package occam.multilevel.search;

import occam.multilevel.block.BlockEvidence;

/** Finds the best partitions of one kind, at given hyperparameters. It may build on its earlier searches. */
public interface Searcher {
    /** How many blocks to try at first and at most, if the user sets no limit. */
    record Reach(int usual, int utmost) {}

    Reach reach();

    /**
     * Searches every number of blocks up to {@code mostBlocks}.
     *
     * @param draft whether the answer serves only to estimate the hyperparameters, so that a rough one will do
     */
    Findings search(BlockEvidence evidence, int mostBlocks, boolean draft);
}
