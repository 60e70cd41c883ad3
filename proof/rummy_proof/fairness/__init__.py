"""Evidence on luck and on collusion. Pure, so that simulations run the very same code."""
