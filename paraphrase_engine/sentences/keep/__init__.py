"""The KEEP paper's model. Its equations are all in layers.py."""
