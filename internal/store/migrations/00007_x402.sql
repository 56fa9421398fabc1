-- +goose Up

-- x402 payments that a seller's handler is running for, or has run for. A row shows that the payment was unspent when
-- its presenter brought it. It goes when the payment is redeemed, or a while after it has ended.
CREATE TABLE payment_reservations (
    chain     BIGINT NOT NULL,
    id        BYTEA  NOT NULL,
    holder    TEXT   NOT NULL, -- names the run of the handler; empty once that has released it
    presenter BYTEA  NOT NULL, -- the hash of what a caller must present again to get the payment's success
    payer     BYTEA  NOT NULL,
    token     BYTEA  NOT NULL,
    nonce     BYTEA  NOT NULL,
    amount    BYTEA,           -- big-endian
    since_ms  BIGINT NOT NULL,
    until_ms  BIGINT NOT NULL, -- when it ends, should its holder die
    PRIMARY KEY (chain, id)
);
CREATE INDEX payment_reservations_by_end ON payment_reservations (chain, until_ms);

-- x402 payments whose success a caller has been given. They are never pruned.
CREATE TABLE redemptions (
    chain       BIGINT NOT NULL,
    id          BYTEA  NOT NULL,
    tx_hash     BYTEA  NOT NULL,
    redeemed_ms BIGINT NOT NULL,
    PRIMARY KEY (id, chain)
);
