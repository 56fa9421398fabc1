-- +goose Up

-- The latest message that was signed under each idempotency key. It is kept for good.
CREATE TABLE payment_ids (
    chain BIGINT NOT NULL,
    token BYTEA  NOT NULL,
    id    BYTEA  NOT NULL, -- the payer's label, byte for byte
    body  BYTEA  NOT NULL, -- the message, without a signature
    PRIMARY KEY (id, token, chain)
);

-- Messages of one payment that were handed over for sending, until their outcome has been reported.
CREATE TABLE handovers (
    id      BYTEA  PRIMARY KEY, -- the message's
    chain   BIGINT NOT NULL,
    payment BYTEA  NOT NULL,    -- a digest of the payer, token, recipient and amount
    body    BYTEA  NOT NULL
);
CREATE INDEX handovers_by_payment ON handovers (payment, chain);
