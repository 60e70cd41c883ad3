"""What is particular to storing games: their fold, packing, metadata and due moves."""
