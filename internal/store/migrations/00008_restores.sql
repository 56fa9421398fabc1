-- +goose Up

-- Set in a restored journal, until the service has read what was executed after this block.
ALTER TABLE relays ADD COLUMN unread_since BIGINT;

-- Messages that were executed between a backup and its restore. Any references that they had are lost.
CREATE TABLE missed_payments (
    relay   BIGINT NOT NULL,
    payer   BYTEA  NOT NULL,
    id      BYTEA  NOT NULL,
    tx_hash BYTEA  NOT NULL,
    body    BYTEA  NOT NULL, -- the message, without a signature
    found   BIGINT NOT NULL, -- when it was read from the chain, in Unix seconds
    PRIMARY KEY (payer, relay, id)
);
