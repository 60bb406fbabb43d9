"""Money and gear: owning, carrying and sharing them."""
