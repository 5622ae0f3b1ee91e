"""The Read-Gate around anyone's search and read functions. Needs no corpus."""
