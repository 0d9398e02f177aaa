//! The API and the search pages.
