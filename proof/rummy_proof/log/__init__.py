"""The public log's formats: its entries, its Merkle tree, its tiles and its checkpoints."""
