//! File readers, collections, the workbench and exports.
