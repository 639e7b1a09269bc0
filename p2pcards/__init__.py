"""Cards on a local network, with no server and no trust."""
