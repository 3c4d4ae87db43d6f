module seedpath

go 1.22
