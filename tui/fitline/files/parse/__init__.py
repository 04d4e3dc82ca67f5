"""From blocks of lines to a table. `passes` runs `one_pass` as often as it takes. In a pass, `grid` cuts each block
into cells, `rows` reads those, `odd_lines` judges what is no row, and `collector` gathers the blocks."""
