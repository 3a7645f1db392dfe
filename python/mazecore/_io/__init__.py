"""The calls that read and write files: load, save, masks, books and notebook pictures."""
