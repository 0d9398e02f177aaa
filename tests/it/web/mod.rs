//! The API and the search pages.

mod bodies;
mod cluster;
mod frame;
