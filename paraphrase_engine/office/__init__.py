"""Word documents and Excel workbooks, read at a bounded cost."""
