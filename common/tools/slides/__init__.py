"""make slides, and make rehearse."""
