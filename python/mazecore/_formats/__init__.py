"""A module for each file format. `table` lists them, and loads each when it is first used."""
