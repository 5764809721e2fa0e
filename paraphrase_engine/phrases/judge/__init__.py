"""Stage 3: rank the candidates by their signals, and choose those to show."""
