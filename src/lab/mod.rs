//! Data sets, measures, experiments and statistics.
