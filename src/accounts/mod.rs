//! Users, logins, tokens and preferences.
