"""A word's web page: its charts, drawn by Plotly, and the document that holds them."""
