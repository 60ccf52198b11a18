"""A toolkit that knows no question: sheets, their setting, the plot style, and cards as SVG."""
