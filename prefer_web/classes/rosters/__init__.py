"""A class list: its columns, its entries, and which of them have accounts already."""
