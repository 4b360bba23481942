"""The porting kit: test vectors, and a runner that puts them to any program.

`cases` reads the vectors and `runner` judges a port by them. Neither uses
the mathematics. `operations` is the table from which the vectors are made.
"""
