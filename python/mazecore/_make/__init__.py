"""Making mazes of squares: the recipe, and all that is made from one."""
