"""How the 2×4 dots of a cell make a braille character."""

import numpy as np
lazy from numpy.typing import NDArray

type Dots = NDArray[np.uint8]  # for each cell, the eight bits of a braille pattern
BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]], np.uint8)
BLANK = 0x2800
