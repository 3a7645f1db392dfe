"""The page of `mazecore view`, and the local server behind it."""
