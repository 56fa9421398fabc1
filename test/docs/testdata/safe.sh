# What docs/safe.md takes as given: two stablecoins, and a Safe that holds both. safe_app does the owners' part.
safe_app() { "$CLONE/node_modules/.bin/tsx" "$CLONE/test/interop/safe-app.ts" "$@"; }

# Deploys the faucet token's code with a symbol of four letters, which it keeps in storage slot 4.
stablecoin() {
  local code symbol
  code=$(cast code "$TOKEN")
  symbol=$(cast format-bytes32-string "$1" | cut -c3-64)08
  cast send --json --private-key "$TRANSFERRELAY_PRIVATE_KEY" \
    --create "0x7f${symbol}600455$(printf 61%04x $((${#code} / 2 - 1)))80602e5f395ff3${code#0x}" | jq -r .contractAddress
}

holds() { [ "$(cast call "$1" 'balanceOf(address)(uint256)' "$2" | cut -d' ' -f1)" = "$3" ]; }

SAFE=$(safe_app)
USDC=$(stablecoin USDC)
EURC=$(stablecoin EURC)
transferrelay mint --token "$USDC" --to "$SAFE"
transferrelay mint --token "$EURC" --to "$SAFE"
unset TRANSFERRELAY_PRIVATE_KEY
cp "$CLONE/docs/examples/invoices.xlsx" .
