-- +goose Up

-- What a chain's answers have shown about sending to it, such as the least tip or the most calldata.
CREATE TABLE lessons (
    chain   BIGINT NOT NULL REFERENCES chains,
    name    TEXT   NOT NULL,
    value   BIGINT NOT NULL,
    expires BIGINT NOT NULL,
    PRIMARY KEY (chain, name)
);

-- The data fee and the operator fee that were quoted for a transaction. They are part of cost_gwei.
ALTER TABLE transactions ADD COLUMN surcharge_gwei BIGINT NOT NULL DEFAULT 0;
