"""Remembers libsodium's answers in the process of the tests.

Seats, ledgers and the audit work out the same pure functions of the same bytes, and seeded tables
begin alike. Every proof is still made and checked: only a sum that was done before is looked up.
"""

from functools import lru_cache

from nacl import bindings as sodium

from p2pcards.crypto import signature

REMEMBERED = [
    (module, name, lru_cache(size)(getattr(module, name)))
    for module, name, size in [
        (signature, "crypto_sign_open", 2**12),
        (sodium, "crypto_core_ed25519_is_valid_point", 2**16),
        (sodium, "crypto_core_ed25519_add", 2**18),
        (sodium, "crypto_core_ed25519_sub", 2**15),
        (sodium, "crypto_scalarmult_ed25519_noclamp", 2**18),
        (sodium, "crypto_scalarmult_ed25519_base_noclamp", 2**16),
    ]
]
"""Each is the three arguments of a `setattr`."""
