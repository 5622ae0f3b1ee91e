"""The Read-Gate, the ledger and typed repairs. Knows nothing of law, so any retriever can use it."""
