-- +goose Up

-- Payout runs. What a run has paid is read from the chain; this is what the chain cannot show.
CREATE TABLE runs (
    relay        BIGINT  NOT NULL,
    token        BYTEA   NOT NULL,
    payer        BYTEA   NOT NULL,
    id           BYTEA   NOT NULL, -- the payer's label, byte for byte
    digest       BYTEA   NOT NULL,
    valid_before BIGINT  NOT NULL,
    ended        BIGINT  NOT NULL, -- 0 while unfinished
    replaced     BOOLEAN NOT NULL,
    ordinal      BIGINT  NOT NULL,
    recipients   BYTEA   NOT NULL, -- 20 bytes a row
    PRIMARY KEY (relay, token, payer, id)
);
