"""Times numpy's XᵀX on data already in memory: the quickest of five runs.

    python cross_products.py FILE ROWS

FILE holds little-endian doubles, column after column. Prints one JSON object.
"""

import json
import sys
import timeit

import numpy as np

x = np.fromfile(sys.argv[1], dtype="<f8").reshape(-1, int(sys.argv[2])).T
print(json.dumps({"seconds": min(timeit.repeat(lambda: x.T @ x, number=1, repeat=5))}))
