"""Discovery, the encrypted channel, the lobby and the mesh."""
