"""Each other module here records some files of vectors, through its function `files()`."""
