-- What `history` lists. None of it is ever pruned.

-- +goose Up

-- A Safe batch was written for the run. Unlike a message, it never expires.
ALTER TABLE runs ADD COLUMN batched BOOLEAN NOT NULL DEFAULT FALSE;
-- The chain may yet show something new of the run.
ALTER TABLE runs ADD COLUMN watched BOOLEAN NOT NULL DEFAULT TRUE;
-- The time of its last payment, or else of its start.
ALTER TABLE runs ADD COLUMN dated BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN chain BIGINT NOT NULL DEFAULT 0;
-- Its token's symbol and decimals, and its file's columns as JSON. Release 0.1.0 kept none of them.
ALTER TABLE runs ADD COLUMN symbol TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN decimals BIGINT;
ALTER TABLE runs ADD COLUMN layout BYTEA;
UPDATE runs SET dated = CASE WHEN ended <> 0 THEN ended ELSE valid_before END, chain = (SELECT chain FROM relays WHERE relays.id = runs.relay);

CREATE UNIQUE INDEX runs_by_ordinal ON runs (ordinal);
CREATE INDEX runs_by_date  ON runs (chain, dated, ordinal);
CREATE INDEX runs_by_token ON runs (token, dated, ordinal);
CREATE INDEX runs_by_id    ON runs (id);
CREATE INDEX runs_watched  ON runs ((chain + 0)) WHERE watched;

-- The file's rows that each message of a run is to pay, with their cells.
CREATE TABLE run_rows (
    run     BIGINT NOT NULL, -- its ordinal
    message BIGINT NOT NULL, -- its index in the run
    body    BYTEA  NOT NULL,
    PRIMARY KEY (run, message)
);

-- What the chain has shown that each message paid, or a Safe batch in its place.
CREATE TABLE paid_messages (
    run           BIGINT  NOT NULL,
    message       BIGINT  NOT NULL,
    chain         BIGINT  NOT NULL,
    token         BYTEA   NOT NULL,
    paid_at       BIGINT  NOT NULL, -- 0 if the node had pruned the block
    message_id    BYTEA   NOT NULL, -- zero for a Safe batch
    tx_hash       BYTEA   NOT NULL,
    block_number  BIGINT  NOT NULL,
    final         BOOLEAN NOT NULL,
    fee           BYTEA   NOT NULL, -- of the whole transaction, in wei; zero if the node had no receipt
    payment_count BIGINT  NOT NULL,
    payments      BYTEA   NOT NULL,
    PRIMARY KEY (run, message)
);
CREATE INDEX paid_by_date        ON paid_messages (chain, paid_at, run, message);
CREATE INDEX paid_by_token       ON paid_messages (token, paid_at, run, message);
CREATE INDEX paid_by_transaction ON paid_messages (tx_hash, paid_at, run, message);

CREATE TABLE paid_recipients (
    recipient BYTEA  NOT NULL,
    chain     BIGINT NOT NULL,
    paid_at   BIGINT NOT NULL,
    run       BIGINT NOT NULL,
    message   BIGINT NOT NULL,
    PRIMARY KEY (recipient, chain, paid_at, run, message)
);
