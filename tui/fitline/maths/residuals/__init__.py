"""What the residuals show: outliers, a bend, groups, uneven scatter and drift, each allowing for the others."""
