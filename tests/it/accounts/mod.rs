//! Accounts, settings, access rules and operation.
