//! The framework, its rivals, Carrot2's interface and the laboratory.
