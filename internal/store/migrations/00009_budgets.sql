-- +goose Up

-- The service's own budgets become charges too. Each is named by a colon and its kind.
ALTER TABLE charges ADD COLUMN limit_gwei BIGINT; -- of such a budget when the transaction was sent, for its bumps
ALTER TABLE charges ADD COLUMN leave_gwei BIGINT NOT NULL DEFAULT 0; -- the part of that which is kept for other transactions
ALTER TABLE charges ADD COLUMN worst_gwei BIGINT NOT NULL DEFAULT 0; -- the most that has been set aside
UPDATE charges SET worst_gwei = held_gwei;
INSERT INTO charges (chain, account, nonce, customer, created, messages, share, worst_gwei, held_gwei, spent_gwei)
SELECT chain, account, nonce, ':overall', created, 0, 1000000000, cost_gwei, cost_gwei,
    CASE WHEN block_number > 0 THEN cost_gwei ELSE 0 END
FROM transactions WHERE relay > 0;
INSERT INTO charges (chain, account, nonce, customer, created, messages, share, worst_gwei, held_gwei, spent_gwei)
SELECT chain, account, nonce, ':anonymous_loss', created, 0, 1000000000, lost_gwei, lost_gwei, lost_gwei
FROM transactions WHERE lost_gwei > 0;

DROP INDEX transactions_by_age;
ALTER TABLE transactions DROP COLUMN lost_gwei;
ALTER TABLE transactions ADD COLUMN max_price BIGINT NOT NULL DEFAULT 0; -- in wei for a unit of gas, that its fees cover; 0 for any
CREATE INDEX transactions_by_age ON transactions (relay, created);

-- What an ordinary transfer cost in wei when a token's fee was set to this amount. Both are big-endian.
CREATE TABLE fee_anchors (
    relay BIGINT NOT NULL,
    token BYTEA  NOT NULL,
    fee   BYTEA  NOT NULL,
    cost  BYTEA  NOT NULL,
    PRIMARY KEY (relay, token)
);

-- The lowest fee for an ordinary transfer that was promised until each time, in 32 bytes.
CREATE TABLE fee_quotes (
    relay      BIGINT NOT NULL,
    token      BYTEA  NOT NULL,
    good_until BIGINT NOT NULL,
    fee        BYTEA  NOT NULL,
    PRIMARY KEY (relay, token, good_until)
);
