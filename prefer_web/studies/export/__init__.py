"""A closed study as files: a workbook, or a ZIP that an R script can analyse again."""
