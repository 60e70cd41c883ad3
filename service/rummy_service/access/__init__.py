"""Who a caller is, what they may see, and how much they may ask for."""
