"""Questions about a maze: is it perfect, where is the route, and is this answer right."""
