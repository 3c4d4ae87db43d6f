"""The files of a folder of recordings: finding, locking, reading and writing them."""
