"""What heat maps share."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from ..compiling.structs import Array
from .figures import BLUE, RED

LOSS_TO_GAIN = LinearSegmentedColormap.from_list("loss to gain", [RED, "#F7F7F7", BLUE])


def label_cells(axes: Axes, labels: Sequence[Sequence[str]], dark: Array, size: float) -> None:
    for (row, column), is_dark in np.ndenumerate(dark):
        ink = "white" if is_dark else "black"
        axes.text(
            column, row, labels[row][column], ha="center", va="center", fontsize=size, color=ink
        )
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
