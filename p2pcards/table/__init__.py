"""The log and its one validator. No I/O."""
