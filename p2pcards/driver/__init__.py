"""The task that owns a seat: check, sign, flush, send."""
