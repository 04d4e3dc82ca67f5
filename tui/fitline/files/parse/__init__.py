"""From blocks of lines to a table: `grid` cuts them into cells, `rows` reads those, `odd_lines` judges what is no
row, `collector` gathers the blocks, and `summaries` takes out the totals."""
