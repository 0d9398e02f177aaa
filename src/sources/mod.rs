//! One trait over web backends and local collections.
