"""Work on many files, in processes that may fail alone."""
