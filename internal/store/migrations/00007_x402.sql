-- +goose Up

-- x402 payments that a seller's handler is running for. A row goes when the handler is done.
CREATE TABLE payment_reservations (
    chain    BIGINT NOT NULL,
    id       BYTEA  NOT NULL,
    holder   TEXT   NOT NULL, -- names the run of the handler
    payer    BYTEA  NOT NULL,
    token    BYTEA  NOT NULL,
    amount   BYTEA,           -- big-endian
    until_ms BIGINT NOT NULL, -- when it ends, should its holder die
    PRIMARY KEY (chain, id)
);

-- x402 payments whose success a caller has been given. They are never pruned.
CREATE TABLE redemptions (
    chain       BIGINT NOT NULL,
    id          BYTEA  NOT NULL,
    tx_hash     BYTEA  NOT NULL,
    redeemed_ms BIGINT NOT NULL,
    PRIMARY KEY (id, chain)
);
