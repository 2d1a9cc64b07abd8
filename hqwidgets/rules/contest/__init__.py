"""What every kind of contest shares: its framing, its moves and its dice."""
