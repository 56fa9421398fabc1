-- Every statement here runs on both SQLite and PostgreSQL. Times are Unix seconds unless a name
-- ends in _ms. Writers take turns, so they number rows themselves and need no sequences.
--
-- No two indexes of a table serve one query: they start with different columns, or are partial.
-- PostgreSQL keeps the plan that it made while a table was empty, when all of them looked as good.

-- +goose Up

-- One life of a chain: a local chain that is restarted gets a new row under the same chain_id.
CREATE TABLE chains (
    id           BIGINT PRIMARY KEY,
    chain_id     TEXT   NOT NULL,
    birth        BYTEA  NOT NULL, -- identifies block 1; zero until it has been seen
    final_number BIGINT NOT NULL,
    final_mark   BYTEA  NOT NULL,
    final_time   BIGINT NOT NULL,
    seen_ms      BIGINT NOT NULL
);

CREATE TABLE relays (
    id            BIGINT PRIMARY KEY,
    chain         BIGINT NOT NULL REFERENCES chains,
    address       BYTEA  NOT NULL,
    variant       TEXT   NOT NULL DEFAULT '',
    last_message  BIGINT NOT NULL DEFAULT 0,
    last_change   BIGINT NOT NULL DEFAULT 0,
    open_messages BIGINT NOT NULL DEFAULT 0,
    UNIQUE (chain, address)
);

CREATE TABLE transactions (
    chain        BIGINT  NOT NULL,
    account      BYTEA   NOT NULL,
    nonce        BIGINT  NOT NULL,
    relay        BIGINT  NOT NULL, -- 0 if it carries no messages
    settled      BOOLEAN NOT NULL DEFAULT FALSE,
    void         BOOLEAN NOT NULL DEFAULT FALSE,
    tx_hash      BYTEA   NOT NULL,
    block_hash   BYTEA   NOT NULL,
    block_number BIGINT  NOT NULL DEFAULT 0,
    cost_gwei    BIGINT  NOT NULL,
    lost_gwei    BIGINT  NOT NULL DEFAULT 0,
    created      BIGINT  NOT NULL,
    PRIMARY KEY (chain, account, nonce)
);
CREATE INDEX transactions_by_age ON transactions (relay, created, cost_gwei, lost_gwei);

-- The attempts of unsettled transactions only.
CREATE TABLE attempts (
    chain   BIGINT NOT NULL,
    account BYTEA  NOT NULL,
    nonce   BIGINT NOT NULL,
    attempt BIGINT NOT NULL,
    hash    BYTEA  NOT NULL,
    raw     BYTEA  NOT NULL,
    PRIMARY KEY (chain, account, nonce, attempt),
    UNIQUE (hash, chain)
);

CREATE TABLE messages (
    relay        BIGINT  NOT NULL,
    seq          BIGINT  NOT NULL,
    id           BYTEA   NOT NULL,
    payer        BYTEA   NOT NULL,
    token        BYTEA   NOT NULL,
    nonce        BYTEA   NOT NULL,
    lane         BYTEA,            -- set where a lane's messages must go out in nonce order
    submitter    BYTEA   NOT NULL, -- zero if anyone may submit it
    payments     BIGINT  NOT NULL,
    origin       TEXT    NOT NULL,
    reference    TEXT,
    admitted_ms  BIGINT  NOT NULL,
    open_at      BIGINT  NOT NULL DEFAULT 0, -- a block at which its nonce was open
    revision     BIGINT  NOT NULL,
    stage        BIGINT  NOT NULL, -- see Stage, which also says what bucket and rank mean
    bucket       BYTEA   NOT NULL,
    rank         BIGINT  NOT NULL,
    carrier      BYTEA,            -- the key and account nonce that last carried it
    failures     BIGINT  NOT NULL,
    retries      BIGINT  NOT NULL,
    cancellation BYTEA,
    status       TEXT    NOT NULL,
    reason       TEXT    NOT NULL,
    reason_code  TEXT    NOT NULL,
    tx_hash      BYTEA   NOT NULL,
    block_number BIGINT  NOT NULL,
    final        BOOLEAN NOT NULL,
    body         BYTEA   NOT NULL,
    PRIMARY KEY (seq, relay),
    UNIQUE (id, relay)
);
CREATE INDEX messages_by_stage ON messages (stage, relay, bucket, rank, seq);
CREATE INDEX messages_by_lane ON messages (lane, relay, (stage + 0), nonce) WHERE lane IS NOT NULL;
CREATE INDEX messages_by_payer ON messages (payer, relay, seq);
CREATE INDEX messages_by_token ON messages (token, relay, seq);
CREATE INDEX messages_by_status ON messages (status, relay, seq);
CREATE INDEX messages_by_reference ON messages (reference, relay, seq) WHERE reference IS NOT NULL;

CREATE TABLE recipients (
    relay     BIGINT NOT NULL,
    recipient BYTEA  NOT NULL,
    message   BIGINT NOT NULL,
    PRIMARY KEY (relay, recipient, message)
);

CREATE TABLE changes (
    relay        BIGINT  NOT NULL,
    seq          BIGINT  NOT NULL,
    message      BIGINT  NOT NULL,
    changed_ms   BIGINT  NOT NULL,
    status       TEXT    NOT NULL,
    reason       TEXT    NOT NULL,
    reason_code  TEXT    NOT NULL,
    tx_hash      BYTEA   NOT NULL,
    block_number BIGINT  NOT NULL,
    final        BOOLEAN NOT NULL,
    PRIMARY KEY (seq, relay)
);
CREATE INDEX changes_by_message ON changes (message, relay);

-- The sum of a payer's queued and submitted messages, big-endian.
CREATE TABLE owed (
    relay  BIGINT NOT NULL,
    payer  BYTEA  NOT NULL,
    token  BYTEA  NOT NULL,
    amount BYTEA  NOT NULL,
    PRIMARY KEY (relay, payer, token)
);

CREATE TABLE backoffs (
    relay    BIGINT NOT NULL,
    payer    BYTEA  NOT NULL,
    strikes  BIGINT NOT NULL,
    until_ms BIGINT NOT NULL,
    PRIMARY KEY (payer, relay)
);
CREATE INDEX backoffs_by_end ON backoffs (until_ms);

CREATE TABLE lanes (
    relay   BIGINT  NOT NULL,
    issuer  BYTEA   NOT NULL,
    lane    BIGINT  NOT NULL,
    ordinal BIGINT  NOT NULL,
    far     BOOLEAN NOT NULL,
    retired BOOLEAN NOT NULL,
    next    BIGINT  NOT NULL,
    PRIMARY KEY (relay, issuer, lane)
);

CREATE TABLE nonces (
    relay        BIGINT NOT NULL,
    issuer       BYTEA  NOT NULL,
    nonce        BYTEA  NOT NULL,
    lane         BIGINT NOT NULL,
    seq          BIGINT NOT NULL,
    payer        BYTEA  NOT NULL,
    valid_before BIGINT NOT NULL,
    free_at      BIGINT NOT NULL,
    checked      BIGINT NOT NULL,
    PRIMARY KEY (nonce, issuer, relay)
);
CREATE INDEX nonces_by_lane ON nonces (lane, issuer, relay, seq) WHERE free_at <> 0;
CREATE INDEX nonces_by_expiry ON nonces (issuer, relay, valid_before) WHERE checked < 9223372036854775807;
CREATE INDEX nonces_by_release ON nonces (issuer, relay, free_at, lane, seq) WHERE free_at < 9223372036854775807;
