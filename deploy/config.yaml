# Settings for `transferrelay serve` on Base Sepolia. Any flag can be a key here, and paths are relative to this file.
rpc-url:
  - https://your-node.example
keystore: relayer.json
password-file: password

tokens:
  USDC: 0x036CbD53842c5426634e7929541eC2318f3dCF7e

serve:
  token: USDC
  listen: 127.0.0.1:8080
  metrics-listen: 127.0.0.1:9464
  spending-cap: 0.5
