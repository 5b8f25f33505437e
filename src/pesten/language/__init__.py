"""Every sentence about the game, in Dutch and English. Lower layers give a code with values."""
