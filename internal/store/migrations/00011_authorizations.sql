-- +goose Up

-- The EIP-3009 payments that this journal's payers have signed, and that are not known to have bought anything, as JSON.
CREATE TABLE signed_authorizations (
    chain_id   BIGINT NOT NULL,
    payer      BYTEA  NOT NULL,
    token      BYTEA  NOT NULL,
    unanswered TEXT   NOT NULL,
    PRIMARY KEY (chain_id, payer, token)
);
