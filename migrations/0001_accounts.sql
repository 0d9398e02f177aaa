-- One schema serves SQLite and PostgreSQL, so columns are TEXT or BIGINT: times are milliseconds
-- since 1970, flags are 0 or 1, JSON is text, and the application makes the ids.

CREATE TABLE users (
    id TEXT NOT NULL PRIMARY KEY,
    username TEXT NOT NULL,
    -- The name without case or compatibility forms.
    name_key TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    disabled BIGINT NOT NULL DEFAULT 0,
    preferences TEXT NOT NULL DEFAULT '{}',
    created_at BIGINT NOT NULL
);

-- Browser logins and API tokens.
CREATE TABLE credentials (
    id TEXT NOT NULL PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX credentials_by_user ON credentials (user_id);

CREATE TABLE recovery_codes (
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    code_hash TEXT NOT NULL,
    PRIMARY KEY (user_id, code_hash)
);

-- Browsers and addresses that have logged in, which a stranger's failures do not hold back.
CREATE TABLE familiar_clients (
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    mark_hash TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, mark_hash)
);

CREATE TABLE login_failures (
    budget_hash TEXT NOT NULL PRIMARY KEY,
    failures BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

-- One-time links that create the first account.
CREATE TABLE setup_links (
    secret_hash TEXT NOT NULL PRIMARY KEY
);

CREATE TABLE saved_searches (
    id TEXT NOT NULL PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    query TEXT NOT NULL,
    -- Empty while the search is private.
    share_key TEXT NOT NULL DEFAULT '',
    created_at BIGINT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX saved_searches_by_user ON saved_searches (user_id);
CREATE UNIQUE INDEX saved_searches_by_share_key ON saved_searches (share_key) WHERE share_key <> '';

-- Fetched results, kept briefly so that any replica can open a link to them. No row names a user.
CREATE TABLE result_lists (
    id_hash TEXT NOT NULL PRIMARY KEY,
    expires_at BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX result_lists_by_expiry ON result_lists (expires_at);
