//! Servers, clients and browsers for the other tests.
