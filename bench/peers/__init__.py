"""Other solvers, to measure against and to check answers with."""
